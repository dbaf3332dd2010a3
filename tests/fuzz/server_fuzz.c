/* A client that joins a real server properly, and then says anything. It has an admin's role, and a
 * bot beside it, which in the team room is its partner. */
#include "client/net/session_internal.h"
#include "server/admin/chat_commands.h"
#include "server/admin/core_commands.h"
#include "server/clients/staff.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/memory_server.h"

static MemoryServer server;
static ChatCommands commands;

static void step(Session *session, Session *bot)
{
    session_update(session, server.now);
    session_update(bot, server.now);
    memory_server_tick(&server);
    chat_commands_update(&commands, &(AdminTarget){server.core, .tables = {core_commands}});
}

static void start_server(void)
{
    Identity user;
    const bool known = identity_of_user(&user, &(Error){0});
    assert(known);
    server = memory_server_create();
    staff_give_role(server.core, user.key, "fuzz", STAFF_ADMIN);
}

/* The fuzzer cannot guess the room's round and tick, so its own are taken as offsets from them. */
static void aim_at_the_present(Message *message, const Session *session)
{
    const uint8_t round = session->status.round.number;
    if (message->type == MESSAGE_INPUTS) {
        message->inputs.run.round += round;
        message->inputs.run.start += server.core->tick / 64 * 64;
    } else if (message->type == MESSAGE_SEAT_INPUTS) {
        message->seat_inputs.own.run.round += round;
        message->seat_inputs.own.run.start += session->prediction.id.start;
    } else if (message->type == MESSAGE_COURSE_LOADED || message->type == MESSAGE_READY ||
               message->type == MESSAGE_UNREADY || message->type == MESSAGE_REMATCH) {
        message->round_number += round;
    } else if (message->type == MESSAGE_VOTE) {
        message->ballot.round += round;
    } else if (message->type == MESSAGE_DOWNLOAD_REQUEST && message->fetch.course.bytes[0] == 0) {
        message->fetch.course = session->status.round.hash;
    }
}

/* The first byte chooses the room and the role, and packets follow. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    if (!server.core)
        start_server();
    const char *room = mode_names[data[0] % MODE_COUNT];
    const bool spectator = data[0] / MODE_COUNT % 2;
    Session *bot = memory_server_join(
        &server, (SessionConfig){.room = room, .name = "Bo", .bot = true, .team = ""});
    Session *session = memory_server_join(
        &server, (SessionConfig){.room = room, .name = "fuzz", .spectator = spectator, .team = ""});
    for (int i = 0; i < 4 * SNAPSHOT_EVERY; i++)
        step(session, bot);

    bool spoke = false;
    for (ByteSpan input = {data + 1, size - 1}, packet; fuzz_next(&input, &packet);) {
        Message message;
        if (packet.size < MESSAGE_MAX &&
            message_decode(&message, (Protocol){PROTOCOL_VERSION, PROTOCOL_FEATURES}, packet)) {
            spoke |= message.type == MESSAGE_SAY && message.say[0] == '/';
            aim_at_the_present(&message, session);
            session_send(session, &message);
        }
        step(session, bot);
    }
    for (int i = 0; i < 2 * SNAPSHOT_EVERY; i++)
        step(session, bot);
    session_destroy(session);
    session_destroy(bot);
    memory_server_tick(&server);
    /* A command such as "drain" would shut out the inputs that follow. */
    if (spoke) {
        chat_commands_stop(&commands);
        memory_server_destroy(&server);
    }
    return 0;
}
