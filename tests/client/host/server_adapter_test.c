/* The host's commands on the core server alone. This program links no ENet, SQLite or event loop.
 */
#include "client/host/server_adapter.h"
#include "server/admin/core_commands.h"
#include "shared/store/memory_store.h"
#include "tests/support/suite.h"

static bool run_command(Server *server, HostCommand host_command)
{
    const AdminTarget target = {server, .tables = {core_commands}};
    AdminCommand *command = server_adapter_start(&target, &host_command);
    ck_assert(admin_command_poll(command));
    const bool ok = command->ok;
    admin_command_destroy(command);
    return ok;
}

START_TEST(the_core_alone_takes_the_hosts_commands)
{
    ServerSettings settings = server_adapter_settings(
        &(LocalServerOptions){.courses = {"girders", "bridge"}, .course_count = 2});
    Error error;
    RoomSet rooms;
    ck_assert_msg(room_set_load(&rooms, &settings, &error), "%s", error.text);
    Server *server = server_create(&(ServerDef){
        &settings, .records = records_create(memory_store_create(), &error), .rooms = &rooms});
    room_set_clear(&rooms);

    ck_assert(run_command(server, (HostCommand){HOST_SET_BOTS, "practice", .number = 2}));
    ck_assert(run_command(server, (HostCommand){HOST_NEXT_COURSE, "practice", .course = "bridge"}));
    ck_assert(!run_command(server, (HostCommand){HOST_KICK, .number = 1}));
    ck_assert(!run_command(server, (HostCommand){.kind = HOST_RELOAD}));
    server_advance(server, 10 * TICK_HZ, 10);

    static LocalServerStatus status;
    server_adapter_read_status(server, &status);
    ck_assert_str_eq(status.rooms[0].course, "girders");
    ck_assert_str_eq(status.rooms[1].course, "bridge");
    ck_assert_uint_eq(status.rooms[1].bots, 2);
    ck_assert_int_eq(status.rooms[1].rotation_count, 2);
    server_destroy(server);
    server_settings_clear(&settings);
}
END_TEST

RUN_TESTS("server_adapter", the_core_alone_takes_the_hosts_commands)
