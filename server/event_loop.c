#include "server/event_loop.h"

#include "protocol/transport/enet/enet_transport.h"
#include "protocol/transport/native/websocket_listener.h"
#include "server/admin/chat_commands.h"
#include "server/admin/native/admin_server.h"
#include "server/admin/native/native_commands.h"
#include "server/bots/route_worker.h"
#include "server/clients/drain.h"
#include "server/clients/room_switch.h"
#include "server/directory.h"
#include "server/http/http_server.h"
#include "server/result_hook.h"
#include "server/server_open.h"
#include "server/sharing/sharing.h"
#include "shared/base/memory.h"
#include "shared/course/daily.h"
#include "shared/platform/clock.h"
#include "shared/platform/log.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Long enough to resend a lost Disconnect message. */
static const double disconnect_seconds = 0.5;

/* A busy server also reads this long before each tick. That gets its snapshots out sooner, and
 * needs less of the socket's buffer. */
static const double early_read_seconds = 0.005;
enum { BUSY_CLIENTS = 256 };

/* A client sends up to 60 packets a second, the kernel charges about 1 KiB for each, and the buffer
 * should outlast a stall of a quarter of a second. */
enum { BUFFER_PER_CLIENT = 16 << 10, BUFFER_GRANTED_MAX = 8 << 20 };

enum { HOUSEKEEPING_EVERY = TICK_HZ / 10 };

struct EventLoop {
    EventLoopDef def;
    Server *server;
    HttpServer *http; /* NULL unless the settings ask for it */
    Reloader *reloader;
    RouteWorker routes;
    AdminTarget admin_target;
    AdminServer *admin;
    ChatCommands chat_commands;
    Sharing *sharing;
    ResultHook *hook;
    Directory directory;

    uv_timer_t timer;
    uv_poll_t polls[2]; /* of the transports; they run only while the loop sleeps */
    size_t poll_count;
    uv_check_t wake_check;
    uv_async_t job_done;
    TickTimer tick_timer;
    Metrics metrics;
    double now; /* on the game clock */
    bool sleeping, stopping;
    double stop_by; /* in real time */
};

static double read_clock(EventLoop *loop)
{
    loop->now = max_real(loop->now, game_clock_read(loop->def.clock, clock_seconds()));
    return loop->now;
}

static void on_timer(uv_timer_t *timer);

/* Never waits 0 ms: libuv would run the timer again without looking at anything else. */
static void wake_at(EventLoop *loop, double time, uv_timer_cb callback)
{
    uv_update_time(loop->def.uv);
    const double wait = max_real(time - read_clock(loop), 0);
    uv_timer_start(&loop->timer, callback, (uint64_t)(wait * 1000) + 1, 0);
}

static void on_early_read(uv_timer_t *timer)
{
    EventLoop *loop = timer->data;
    server_read(loop->server, read_clock(loop));
    wake_at(loop, tick_timer_next_deadline(&loop->tick_timer), on_timer);
}

static void on_readable(uv_poll_t *handle, int status, int events)
{
    (void)status, (void)events;
    uv_poll_stop(handle);
}

static void signal_job_done(void *context)
{
    uv_async_send(context);
}

static void on_job_done(uv_async_t *handle)
{
    EventLoop *loop = handle->data;
    route_worker_update(&loop->routes);
}

/* Whatever ended libuv's wait may have left work: a datagram, a command, a signal or a job. */
static void on_wake(uv_check_t *handle)
{
    EventLoop *loop = handle->data;
    loop->server->now = read_clock(loop);
    loop->server->date = time(NULL);
    reloader_update(loop->reloader);
    sharing_update(loop->sharing);
    result_hook_update(loop->hook);
    const char *link = sharing_invitation(loop->sharing)->link;
    if (strcmp(loop->server->link, link) != 0)
        text_copy(loop->server->link, LINK_SIZE, link);
    admin_server_update(loop->admin);
    chat_commands_update(&loop->chat_commands, &loop->admin_target);
    if (loop->def.on_wake)
        loop->def.on_wake(loop->def.context);
    http_server_update_admission(loop->http, loop->server);
    if (!loop->sleeping)
        return;
    loop->sleeping = false;
    for (size_t i = 0; i < loop->poll_count; i++)
        uv_poll_stop(&loop->polls[i]);
    tick_timer_resume(&loop->tick_timer, loop->now);
    uv_timer_start(&loop->timer, on_timer, 0, 0);
}

static void update_directory(EventLoop *loop)
{
    if (loop->def.listed && !loop->stopping)
        directory_update(&loop->directory, loop->server, sharing_invitation(loop->sharing));
}

static void do_housekeeping(EventLoop *loop)
{
    route_worker_update(&loop->routes);
    http_server_publish(loop->http, loop->server, &loop->metrics, loop->sleeping);
}

/* A timer alone would not end libuv's next wait. */
static void on_alarm(uv_timer_t *timer)
{
    uv_async_send(&((EventLoop *)timer->data)->job_done);
}

static void sleep_until_woken(EventLoop *loop)
{
    const double until_midnight = (double)(DAY_SECONDS - loop->server->date % DAY_SECONDS);
    double seconds = records_are_shared(loop->server->records) ? FOLLOW_SECONDS : until_midnight;
    if (loop->def.listed)
        seconds = min_real(seconds, directory_renewal_seconds(loop->server));
    wake_at(loop, loop->now + seconds, on_alarm);
    loop->sleeping = true;
    server_update_transport(loop->server);
    do_housekeeping(loop);
    for (size_t i = 0; i < loop->poll_count; i++)
        uv_poll_start(&loop->polls[i], UV_READABLE, on_readable);
}

/* Returns how many there were. */
static uint32_t run_due_ticks(EventLoop *loop)
{
    const double began = clock_seconds();
    const uint64_t dropped_before = loop->tick_timer.dropped;
    const uint32_t ticks = tick_timer_take(&loop->tick_timer, read_clock(loop));
    if (ticks == 0)
        return 0;
    const uint64_t dropped = loop->tick_timer.dropped - dropped_before;
    const uint32_t deferred = loop->server->deferred_ticks;
    server_advance(loop->server, ticks, loop->now);
    metrics_count_pass(&loop->metrics, ticks, deferred, dropped, clock_seconds() - began);
    if (loop->metrics.ticks % HOUSEKEEPING_EVERY < ticks)
        do_housekeeping(loop);
    if (dropped > 0)
        log_line("stall: %u ticks dropped", (unsigned)dropped);
    return ticks;
}

/* Keeps connections alive, lets visitors join, and answers the pause menu's request for rooms. */
static void serve_while_paused(EventLoop *loop)
{
    server_read(loop->server, loop->now);
    room_switch_send_lists(loop->server);
    server_flush(loop->server);
    wake_at(loop, loop->now + TICK_SECONDS, on_timer);
}

static void wait_for_tick(EventLoop *loop, double deadline)
{
    Server *server = loop->server;
    server->deferred_ticks = server_ticks_to_defer(server);
    wake_at(loop, deadline + server->deferred_ticks * TICK_SECONDS, on_timer);
}

static void on_timer(uv_timer_t *timer)
{
    EventLoop *loop = timer->data;
    const Server *server = loop->server;
    const uint32_t ticks = run_due_ticks(loop);
    update_directory(loop);
    if (drain_is_over(server))
        event_loop_stop(loop, "drained");
    const double deadline = tick_timer_next_deadline(&loop->tick_timer);
    if (loop->stopping && (clock_seconds() >= loop->stop_by || server_peers_held(server) == 0))
        uv_stop(loop->def.uv);
    else if (game_clock_is_paused(loop->def.clock))
        serve_while_paused(loop);
    else if (ticks > 0 && !loop->stopping && server_can_sleep(server) &&
             http_server_is_idle(loop->http))
        sleep_until_woken(loop);
    else if (server->joined >= BUSY_CLIENTS && read_clock(loop) < deadline - early_read_seconds)
        wake_at(loop, deadline - early_read_seconds, on_early_read);
    else
        wait_for_tick(loop, deadline);
}

void event_loop_run(EventLoop *loop)
{
    loop->tick_timer.origin = read_clock(loop);
    route_worker_update(&loop->routes);
    uv_check_start(&loop->wake_check, on_wake);
    uv_timer_start(&loop->timer, on_timer, 1, 0);
    uv_run(loop->def.uv, UV_RUN_DEFAULT);
    uv_check_stop(&loop->wake_check);
}

void event_loop_stop(EventLoop *loop, const char *why)
{
    if (loop->stopping)
        return;
    log_line("stopping: %s", why);
    loop->stopping = true;
    loop->stop_by = clock_seconds() + disconnect_seconds;
    directory_leave(&loop->directory, loop->server);
    server_disconnect_all(loop->server);
}

void event_loop_drain(EventLoop *loop, const char *why)
{
    if (!loop->stopping)
        drain_begin(loop->server, why);
}

void event_loop_reload(EventLoop *loop)
{
    if (!loop->stopping)
        reloader_request(loop->reloader);
}

const AdminTarget *event_loop_admin(const EventLoop *loop)
{
    return &loop->admin_target;
}

const Invitation *event_loop_invitation(const EventLoop *loop)
{
    return sharing_invitation(loop->sharing);
}

static void check_receive_buffer(const Server *server)
{
    const int granted = enet_transport_receive_buffer(server->transport);
    const uint32_t clients = server->settings.max_clients;
    if (granted < BUFFER_GRANTED_MAX && granted < (int)clients * BUFFER_PER_CLIENT)
        log_line("warning: the receive buffer is %d KiB, which is enough for %d clients, not %u: "
                 "run \"sysctl -w net.core.rmem_max=%d\" as root, and restart",
                 granted >> 10, granted / BUFFER_PER_CLIENT, clients, BUFFER_GRANTED_MAX / 2);
}

static void open_handles(EventLoop *loop)
{
    uv_loop_t *uv = loop->def.uv;
    uv_timer_init(uv, &loop->timer);
    const Server *server = loop->server;
    uv_poll_init_socket(uv, &loop->polls[loop->poll_count++],
                        enet_transport_socket(server->transport));
    if (server->websocket)
        uv_poll_init(uv, &loop->polls[loop->poll_count++],
                     websocket_listener_descriptor(server->websocket));
    uv_check_init(uv, &loop->wake_check);
    uv_async_init(uv, &loop->job_done, on_job_done);
    loop->timer.data = loop->wake_check.data = loop->job_done.data = loop;
    jobs_set_waker(signal_job_done, &loop->job_done);
    http_server_set_waker(loop->http, signal_job_done, &loop->job_done);
}

static void close_handles(EventLoop *loop)
{
    jobs_set_waker(NULL, NULL);
    http_server_set_waker(loop->http, NULL, NULL);
    uv_close((uv_handle_t *)&loop->timer, NULL);
    for (size_t i = 0; i < loop->poll_count; i++)
        uv_close((uv_handle_t *)&loop->polls[i], NULL);
    uv_close((uv_handle_t *)&loop->wake_check, NULL);
    uv_close((uv_handle_t *)&loop->job_done, NULL);
    uv_run(loop->def.uv, UV_RUN_NOWAIT);
}

EventLoop *event_loop_create(const EventLoopDef *def, Error *error)
{
    const ServerSettings *settings = &def->config->settings;
    Server *server = server_open(settings, error);
    if (!server)
        return NULL;
    HttpServer *http = settings->http ? http_server_create(server, error) : NULL;
    if (settings->http && !http) {
        server_destroy(server);
        return NULL;
    }
    check_receive_buffer(server);
    EventLoop *loop = allocate(1, sizeof *loop);
    *loop = (EventLoop){*def, server, http, reloader_create(server, def->config),
                        .routes = {.room_manager = &server->room_manager}};
    const Address listeners[] = {transport_address(server->transport), http_server_listener(http)};
    loop->sharing = sharing_create(def->uv, settings, listeners);
    loop->admin_target = native_commands_target(server, loop->reloader);
    loop->admin_target.extra_status = json_incref(sharing_status(loop->sharing));
    loop->admin =
        admin_server_create(def->uv, loop->admin_target, transport_address(server->transport).port);
    loop->hook = result_hook_create(server);
    open_handles(loop);
    server->now = read_clock(loop);
    update_directory(loop);
    http_server_publish(http, server, &loop->metrics, false);
    return loop;
}

static void log_rejections(const Server *server)
{
    for (RejectReason kind = REJECT_NONE + 1; kind < REJECT_COUNT; kind++)
        if (server->rejected[kind] > 0)
            log_line("rejected kind=%s packets=%llu", reject_reason_name(kind),
                     (unsigned long long)server->rejected[kind]);
}

bool event_loop_destroy(EventLoop *loop, Error *error)
{
    loop->stopping = true;
    sharing_destroy(loop->sharing);
    close_handles(loop);
    admin_server_destroy(loop->admin);
    chat_commands_stop(&loop->chat_commands);
    json_decref(loop->admin_target.extra_status);
    route_worker_stop(&loop->routes);
    log_rejections(loop->server);
    http_server_destroy(loop->http);
    const bool saved = records_drain(loop->server->records, error);
    result_hook_destroy(loop->hook);
    reloader_destroy(loop->reloader);
    server_destroy(loop->server);
    free(loop);
    return saved;
}
