/* The local server in a browser: the core alone, stepped from the frame, with its records in
 * memory and one player on an in-memory transport. */
#include "client/host/local_server.h"

#include "client/host/server_adapter.h"
#include "protocol/transport/memory_transport.h"
#include "server/admin/chat_commands.h"
#include "server/admin/core_commands.h"
#include "server/bots/route_worker.h"
#include "server/clients/room_switch.h"
#include "server/tick_timer.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"
#include "shared/store/memory_store.h"

#include <sodium.h>
#include <stdlib.h>

enum { COMMANDS_MAX = 32, PEERS = 4 };

/* A hidden tab gets no frames. The game's clock skips what is longer than this, as if paused. */
static const double longest_frame = CATCH_UP_TICKS * TICK_SECONDS;

struct LocalServer {
    ServerSettings settings;
    Server *core; /* NULL if it could not start */
    Error failure;
    RouteWorker routes;
    ChatCommands chat_commands;
    TickTimer tick_timer;
    double time;       /* the game's clock */
    double updated_at; /* in real time */
    bool paused;
    HostCommand ended[COMMANDS_MAX]; /* a ring, from `polled` up to `sent` */
    uint32_t sent, polled;
    LocalServerStatus status;
};

static Server *create_core(const ServerSettings *settings, Error *error)
{
    RoomSet rooms = {0};
    ServerDef def = {.settings = settings, .rooms = &rooms, .date = clock_unix_time()};
    Server *core = NULL;
    if (room_set_load(&rooms, settings, error)) {
        crypto_sign_keypair(def.identity.key.bytes, def.identity.secret);
        def.records = records_create(memory_store_create(), error);
        core = server_create(&def);
    }
    room_set_clear(&rooms);
    return core;
}

LocalServer *local_server_create(const LocalServerOptions *options)
{
    LocalServer *server = allocate(1, sizeof *server);
    server->settings = server_adapter_settings(options);
    server->settings.max_clients = PEERS;
    server->core = create_core(&server->settings, &server->failure);
    if (!server->core)
        return server;
    Transport *listener = memory_transport_listen(PEERS);
    server_add_transport(server->core, listener);
    server->routes.room_manager = &server->core->room_manager;
    server->time = server->tick_timer.origin = server->updated_at = clock_seconds();
    server->status.opener = memory_transport_opener(listener);
    text_copy(server->status.address, sizeof server->status.address, "your own game");
    return server;
}

void local_server_destroy(LocalServer *server)
{
    if (!server)
        return;
    if (server->core) {
        chat_commands_stop(&server->chat_commands);
        route_worker_stop(&server->routes);
        server_destroy(server->core);
    }
    server_settings_clear(&server->settings);
    free(server);
}

bool local_server_update(LocalServer *server, Error *error)
{
    if (!server->core) {
        *error = server->failure;
        return false;
    }
    const double now = clock_seconds();
    if (!server->paused)
        server->time += min_real(now - server->updated_at, longest_frame);
    server->updated_at = now;
    server->core->date = clock_unix_time();

    route_worker_update(&server->routes);
    server_advance(server->core, tick_timer_take(&server->tick_timer, server->time), server->time);
    if (server->paused) {
        server_read(server->core, server->time);
        room_switch_send_lists(server->core);
    }
    chat_commands_update(&server->chat_commands,
                         &(AdminTarget){server->core, .tables = {core_commands}});
    server_adapter_read_status(server->core, &server->status);
    return true;
}

const LocalServerStatus *local_server_status(const LocalServer *server)
{
    return server->core ? &server->status : NULL;
}

double local_server_time(const LocalServer *server)
{
    return server->time;
}

void local_server_set_paused(LocalServer *server, bool paused)
{
    server->paused = paused;
}

bool local_server_send(LocalServer *server, HostCommand command)
{
    if (server->sent - server->polled == COMMANDS_MAX)
        return false;
    const AdminTarget target = {server->core, .tables = {core_commands}};
    AdminCommand *running = server_adapter_start(&target, &command);
    /* Jobs run inline, so each poll is a step further. */
    while (!admin_command_poll(running))
        continue;
    command.ok = running->ok;
    command.error = running->error;
    admin_command_destroy(running);
    server_adapter_read_status(server->core, &server->status);
    server->ended[server->sent++ % COMMANDS_MAX] = command;
    return true;
}

bool local_server_poll(LocalServer *server, HostCommand *command)
{
    if (local_server_is_settled(server))
        return false;
    *command = server->ended[server->polled++ % COMMANDS_MAX];
    return true;
}

bool local_server_is_settled(const LocalServer *server)
{
    return server->polled == server->sent;
}

int local_server_addresses(const LocalServer *server, SharedAddress *addresses, int capacity)
{
    (void)server, (void)addresses, (void)capacity;
    return 0;
}
