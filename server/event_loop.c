#include "server/event_loop.h"

#include "protocol/transport/enet/enet_transport.h"
#include "server/admin/admin_server.h"
#include "server/config/reload.h"
#include "server/tick_timer.h"
#include "shared/platform/clock.h"
#include "shared/platform/log.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

/* Long enough to repeat a lost farewell, if anybody is still there to miss it. */
static const double disconnect_seconds = 0.5;

/* A busy server also reads this long before each tick. That gets its snapshots out sooner, and
 * needs less of the socket's buffer. */
static const double early_read_seconds = 0.005;
enum { BUSY_CLIENTS = 256 };

enum { PUBLISH_EVERY = TICK_HZ / 10 };

typedef struct {
    Server *server;
    uv_loop_t uv;
    uv_timer_t timer;
    uv_signal_t interrupt, terminate, hangup;
    uv_pipe_t input;
    uv_poll_t socket_poll; /* these two run only while it rests */
    uv_check_t wake_check;
    TickTimer tick_timer;
    Metrics metrics;
    HttpServer *http;
    bool stopping;
    double stop_by;
} Loop;

/* Closing a signal's handle would let the next such signal kill the server, records unsaved. */
static void let_go(uv_handle_t *handle, void *context)
{
    (void)context;
    if (handle->type == UV_SIGNAL)
        uv_unref(handle);
    else if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

static void on_timer(uv_timer_t *timer);

/* Never 0 ms: libuv would run the timer again without looking at anything else. */
static void wake_at(Loop *loop, double time, uv_timer_cb callback)
{
    uv_update_time(&loop->uv);
    const double wait = max_real(time - clock_seconds(), 0);
    uv_timer_start(&loop->timer, callback, (uint64_t)(wait * 1000) + 1, 0);
}

static void on_early_read(uv_timer_t *timer)
{
    Loop *loop = timer->loop->data;
    server_read(loop->server, clock_seconds());
    wake_at(loop, tick_timer_next_deadline(&loop->tick_timer), on_timer);
}

static void on_readable(uv_poll_t *handle, int status, int events)
{
    (void)status;
    (void)events;
    uv_poll_stop(handle);
}

/* Whatever ended libuv's wait may have left work: a datagram, an order, a signal or a thread. */
static void on_wake(uv_check_t *handle)
{
    Loop *loop = handle->loop->data;
    uv_check_stop(&loop->wake_check);
    uv_poll_stop(&loop->socket_poll);
    tick_timer_resume(&loop->tick_timer, clock_seconds());
    uv_timer_start(&loop->timer, on_timer, 0, 0);
}

static void sleep_until_woken(Loop *loop)
{
    server_update_transport(loop->server);
    http_server_publish(loop->http, loop->server, &loop->metrics, true);
    uv_poll_start(&loop->socket_poll, UV_READABLE, on_readable);
    uv_check_start(&loop->wake_check, on_wake);
}

static void on_timer(uv_timer_t *timer)
{
    Loop *loop = timer->loop->data;
    Server *server = loop->server;
    const double now = clock_seconds();
    const uint64_t dropped = loop->tick_timer.dropped;
    const uint32_t ticks = tick_timer_take(&loop->tick_timer, now);
    server->date = time(NULL);
    server_advance(server, ticks, now);
    if (ticks > 0) {
        metrics_count_pass(&loop->metrics, ticks, loop->tick_timer.dropped - dropped,
                           clock_seconds() - now);
        if (loop->metrics.passes % PUBLISH_EVERY == 0)
            http_server_publish(loop->http, server, &loop->metrics, false);
    }
    if (loop->tick_timer.dropped > dropped)
        log_line("stall: %u ticks dropped", (unsigned)(loop->tick_timer.dropped - dropped));
    if (loop->stopping && (now >= loop->stop_by || server_peers_held(server) == 0)) {
        uv_walk(&loop->uv, let_go, NULL);
        return;
    }
    const double deadline = tick_timer_next_deadline(&loop->tick_timer);
    if (ticks > 0 && server_can_sleep(server))
        sleep_until_woken(loop);
    else if (server->joined >= BUSY_CLIENTS && clock_seconds() < deadline - early_read_seconds)
        wake_at(loop, deadline - early_read_seconds, on_early_read);
    else
        wake_at(loop, deadline, on_timer);
}

static void stop(Loop *loop, const char *why)
{
    if (loop->stopping)
        return;
    log_line("stopping: %s", why);
    loop->stopping = true;
    loop->stop_by = clock_seconds() + disconnect_seconds;
    reloader_stop(loop->server->reloader);
    server_disconnect_all(loop->server);
}

static void on_signal(uv_signal_t *handle, int number)
{
    stop(handle->loop->data, number == SIGINT ? "SIGINT" : "SIGTERM");
}

static void lend_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    static char discarded[256];
    (void)handle;
    (void)wanted;
    *buffer = uv_buf_init(discarded, sizeof discarded);
}

static void on_input(uv_stream_t *input, ssize_t size, const uv_buf_t *buffer)
{
    (void)buffer;
    if (size >= 0)
        return;
    uv_read_stop(input);
    stop(input->loop->data, "standard input closed");
}

static void watch_input(Loop *loop)
{
    uv_pipe_init(&loop->uv, &loop->input, 0);
    if (uv_guess_handle(0) == UV_FILE || uv_pipe_open(&loop->input, 0) != 0 ||
        uv_read_start((uv_stream_t *)&loop->input, lend_buffer, on_input) != 0)
        stop(loop, "standard input is not a pipe");
}

static void on_hangup(uv_signal_t *handle, int number)
{
    (void)number;
    const Loop *loop = handle->loop->data;
    if (!loop->stopping)
        reload_request(loop->server->reloader, NULL, NULL);
}

static void log_rejections(const Server *server)
{
    for (RejectReason kind = REJECT_NONE + 1; kind < REJECT_COUNT; kind++)
        if (server->rejected[kind] > 0)
            log_line("rejected kind=%s packets=%llu", reject_reason_name(kind),
                     (unsigned long long)server->rejected[kind]);
}

void event_loop_run(Server *server, HttpServer *http, const Config *config)
{
    static Loop loop; /* libuv keeps pointers to its signals' handles, which are never closed */
    loop = (Loop){.server = server, .http = http};
    uv_loop_init(&loop.uv);
    loop.uv.data = &loop;
    uv_signal_init(&loop.uv, &loop.interrupt);
    uv_signal_init(&loop.uv, &loop.terminate);
    uv_signal_start(&loop.interrupt, on_signal, SIGINT);
    uv_signal_start(&loop.terminate, on_signal, SIGTERM);
    server->reloader = reloader_create(&loop.uv, server, config);
    uv_signal_init(&loop.uv, &loop.hangup);
    uv_signal_start(&loop.hangup, on_hangup, SIGHUP);
    uv_poll_init_socket(&loop.uv, &loop.socket_poll, enet_transport_socket(server->transport));
    uv_check_init(&loop.uv, &loop.wake_check);
    uv_timer_init(&loop.uv, &loop.timer);
    uv_timer_start(&loop.timer, on_timer, 1, 0);
    if (config->exit_with_stdin)
        watch_input(&loop);

    AdminServer *admin = admin_server_create(&loop.uv, server);
    char address[ADDRESS_TEXT_SIZE];
    log_flush(); /* whoever waits for the next line then finds the start's warnings in the log */
    log_plain(STDOUT_FILENO, "listening on %s",
              address_text(address, transport_address(server->transport)));
    loop.tick_timer.origin = clock_seconds();
    uv_run(&loop.uv, UV_RUN_DEFAULT);
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    admin_server_destroy(admin);
    reloader_destroy(server->reloader);
    server->reloader = NULL;
    log_rejections(server);
}
