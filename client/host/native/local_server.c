/* The local server on a thread of its own, so that its ticks do not depend on the frame rate. The
 * two threads share no lock: atomics say whose turn it is to use the fields beside them. */
#include "client/host/local_server.h"

#include "client/host/server_adapter.h"
#include "server/event_loop.h"
#include "server/http/web_root.h"
#include "server/sharing/network.h"
#include "server/sharing/qr_code.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"
#include "shared/platform/log.h"

#include <stdlib.h>
#include <string.h>

enum { COMMANDS_MAX = 32, INTERFACES_MAX = 16 };

static const double status_seconds = 0.1;

/* The status, and how many commands it shows the effect of. */
typedef struct {
    LocalServerStatus status;
    uint32_t ended;
} Report;

struct LocalServer {
    Config config;
    GameClock clock;
    uv_loop_t uv;
    uv_async_t wake;
    uv_thread_t thread;
    bool has_thread;
    LocalServer *predecessors; /* stopping when this one was made, and maybe holding its port */
    LocalServer *next;         /* in a list of stopping servers */

    atomic_bool stop, failed;
    Error failure;                      /* the window's, once `failed` */
    HostCommand commands[COMMANDS_MAX]; /* a ring; the server's from `ended` up to `sent` */
    _Atomic uint32_t sent;
    Report outgoing; /* the server's while `report_wanted` */
    atomic_bool report_wanted;

    /* The server thread's own. */
    EventLoop *loop;
    AdminCommand *running;
    bool lacks_browser_game;
    uint32_t ended;

    /* The window's own. */
    Report report;
    bool awaiting_report;
    double report_due;
    uint32_t polled;
};

static LocalServer *stopping;

static void join_all(LocalServer *list)
{
    while (list) {
        LocalServer *server = list;
        list = server->next;
        if (server->has_thread) {
            uv_thread_join(&server->thread);
            uv_close((uv_handle_t *)&server->wake, NULL);
            uv_run(&server->uv, UV_RUN_DEFAULT);
            uv_loop_close(&server->uv);
        }
        server_settings_clear(&server->config.settings);
        free(server);
    }
}

static void run_commands(LocalServer *server)
{
    for (; server->ended != server->sent; server->ended++) {
        HostCommand *command = &server->commands[server->ended % COMMANDS_MAX];
        if (!server->running)
            server->running = server_adapter_start(event_loop_admin(server->loop), command);
        if (!admin_command_poll(server->running))
            return;
        command->ok = server->running->ok;
        command->error = server->running->error;
        admin_command_destroy(server->running);
        server->running = NULL;
    }
}

static void write_link(LocalInvitation *out, const char *link)
{
    text_copy(out->link, sizeof out->link, link);
    const QrCode code = qr_code_of(link);
    out->qr_size = code.size <= LOCAL_QR_SIZE_MAX ? code.size : 0;
    for (int row = 0; row < out->qr_size; row++)
        memcpy(out->qr_dark[row], code.dark[row], sizeof out->qr_dark[row]);
}

static void write_invitation(const LocalServer *server, LocalInvitation *out)
{
    const Invitation *invitation = event_loop_invitation(server->loop);
    const char *link = invitation->pending ? "" : invitation->link;
    if (strcmp(link, out->link) != 0)
        write_link(out, link);
    text_copy(out->address, sizeof out->address, invitation->address);
    out->trouble = invitation->trouble || server->lacks_browser_game;
    const char *const sentences[] = {
        link[0] ? invitation->reach : "", invitation->router,
        server->lacks_browser_game
            ? "The browser game is missing: install hawser-server, or run ./run web."
            : ""};
    out->note[0] = '\0';
    for (size_t i = 0; i < COUNT_OF(sentences); i++)
        if (sentences[i][0])
            text_append(out->note, sizeof out->note, " ", sentences[i]);
}

static void write_report(LocalServer *server)
{
    const Server *core = event_loop_admin(server->loop)->server;
    LocalServerStatus *status = &server->outgoing.status;
    server_adapter_read_status(core, status);
    status->port = transport_address(core->transport).port;
    address_text(status->address, address_loopback(status->port));
    write_invitation(server, &status->invitation);
    server->outgoing.ended = server->ended;
    server->report_wanted = false;
}

static void on_wake(void *context)
{
    LocalServer *server = context;
    run_commands(server);
    if (server->report_wanted)
        write_report(server);
    if (server->stop)
        event_loop_stop(server->loop, "its host has left");
}

static void run_server(void *context)
{
    LocalServer *server = context;
    join_all(server->predecessors);
    if (server->config.settings.http) {
        const WebRoot web_root = web_root_find(NULL);
        server->lacks_browser_game = !web_root_has_game(&web_root);
    }
    const EventLoopDef def = {&server->uv, &server->config, &server->clock,
                              on_wake,     server,          .listed = false};
    server->loop = event_loop_create(&def, &server->failure);
    if (!server->loop) {
        server->failed = true;
        return;
    }
    event_loop_run(server->loop);
    admin_command_destroy(server->running);
    Error error;
    if (!event_loop_destroy(server->loop, &error))
        error_report("hawser", &error);
}

static int start_thread(LocalServer *server)
{
    int status = uv_loop_init(&server->uv);
    if (status == 0)
        status = uv_async_init(&server->uv, &server->wake, NULL);
    return status == 0 ? uv_thread_create(&server->thread, run_server, server) : status;
}

LocalServer *local_server_create(const LocalServerOptions *options)
{
    log_disable(); /* nobody reads a game's terminal, and a tick must not wait for it */
    jobs_start_threads();
    LocalServer *server = allocate(1, sizeof *server);
    server->config.settings = server_adapter_settings(options);
    server->report_wanted = true;
    server->awaiting_report = true;
    server->predecessors = stopping;
    const int status = start_thread(server);
    server->has_thread = status == 0;
    if (server->has_thread)
        stopping = NULL;
    else
        server->failed =
            !error_set(&server->failure, "cannot start a server: %s", uv_strerror(status));
    return server;
}

void local_server_destroy(LocalServer *server)
{
    if (!server)
        return;
    local_server_set_paused(server, false);
    server->stop = true;
    if (server->has_thread)
        uv_async_send(&server->wake);
    server->next = stopping;
    stopping = server;
}

void local_servers_finish(void)
{
    join_all(stopping);
    stopping = NULL;
}

bool local_server_update(LocalServer *server, Error *error)
{
    if (server->failed) {
        *error = server->failure;
        return false;
    }
    if (server->report_wanted)
        return true;
    if (server->awaiting_report)
        server->report = server->outgoing;
    const double now = clock_seconds();
    server->awaiting_report = now >= server->report_due || server->report.ended != server->sent;
    if (server->awaiting_report) {
        server->report_due = now + status_seconds;
        server->report_wanted = true;
        uv_async_send(&server->wake);
    }
    return true;
}

const LocalServerStatus *local_server_status(const LocalServer *server)
{
    return server->report.status.port != 0 ? &server->report.status : NULL;
}

double local_server_time(const LocalServer *server)
{
    return game_clock_read(&server->clock, clock_seconds());
}

void local_server_set_paused(LocalServer *server, bool paused)
{
    game_clock_set_paused(&server->clock, paused, clock_seconds());
}

bool local_server_send(LocalServer *server, HostCommand command)
{
    if (server->sent - server->polled == COMMANDS_MAX)
        return false;
    server->commands[server->sent % COMMANDS_MAX] = command;
    server->sent++;
    return true;
}

bool local_server_poll(LocalServer *server, HostCommand *command)
{
    if (server->polled == server->report.ended)
        return false;
    *command = server->commands[server->polled++ % COMMANDS_MAX];
    return true;
}

bool local_server_is_settled(const LocalServer *server)
{
    return server->polled == server->sent;
}

int local_server_addresses(const LocalServer *server, SharedAddress *addresses, int capacity)
{
    NetworkInterface interfaces[INTERFACES_MAX];
    const int count =
        network_interfaces(interfaces, capacity < INTERFACES_MAX ? capacity : INTERFACES_MAX);
    for (int i = 0; i < count; i++) {
        interfaces[i].address.port = server->report.status.port;
        address_text(addresses[i].address, interfaces[i].address);
        text_copy(addresses[i].interface, sizeof addresses[i].interface, interfaces[i].name);
    }
    return count;
}
