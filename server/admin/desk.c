#include "server/admin/desk.h"

#include "protocol/admin_socket.h"
#include "server/admin/order.h"
#include "server/reload.h"
#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { CALLS_MAX = 16 };

typedef struct {
    uv_pipe_t pipe;
    uv_work_t work;
    uv_write_t write;
    Desk *desk;
    uint64_t serial; /* 0 while it is free */
    char line[ADMIN_REQUEST_MAX];
    size_t size;
    Order order;
    bool working, well;
    char *reply;
} Call;

struct Desk {
    Server *server;
    uv_pipe_t listener;
    Call calls[CALLS_MAX];
    uint64_t serials;
    bool knocked; /* a connection waits for a free call */
};

static void admit(Desk *desk);

static void on_closed(uv_handle_t *handle)
{
    Call *call = handle->data;
    call->serial = 0;
    admit(call->desk);
}

static void hang_up(Call *call)
{
    if (!uv_is_closing((uv_handle_t *)&call->pipe))
        uv_close((uv_handle_t *)&call->pipe, on_closed);
}

static void on_written(uv_write_t *write, int status)
{
    (void)status;
    Call *call = write->handle->data;
    free(call->reply);
    hang_up(call);
}

static void answer(Call *call)
{
    static char newline[] = "\n";
    json_t *reply = order_end(&call->order, call->well);
    call->reply = json_dumps(reply, 0);
    json_decref(reply);
    const uv_buf_t parts[] = {uv_buf_init(call->reply, (unsigned)strlen(call->reply)),
                              uv_buf_init(newline, 1)};
    if (uv_write(&call->write, (uv_stream_t *)&call->pipe, parts, 2, on_written) != 0) {
        free(call->reply);
        hang_up(call);
    }
}

static void do_work(uv_work_t *work)
{
    Call *call = work->data;
    call->well = call->order.work(&call->order);
}

static void proceed(Call *call);

static void after_work(uv_work_t *work, int status)
{
    (void)status;
    Call *call = work->data;
    OrderStep *then = call->order.then;
    call->order.work = call->order.then = NULL;
    call->well = call->well && (!then || then(&call->order));
    proceed(call);
}

static void after_reload(void *context, bool succeeded, const char *outcome)
{
    Call *call = context;
    call->order.reloads = false;
    call->well = succeeded || error_set(&call->order.error, "%s", outcome);
    if (succeeded)
        call->order.result = json_pack("{ss}", "outcome", outcome);
    proceed(call);
}

static void proceed(Call *call)
{
    call->working = call->well && (call->order.work || call->order.reloads);
    if (call->order.reloads)
        reload_request(call->desk->server->reloader, after_reload, call);
    else if (call->working)
        uv_queue_work(call->pipe.loop, &call->work, do_work, after_work);
    else
        answer(call);
}

static void lend_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    Call *call = handle->data;
    *buffer = uv_buf_init(call->line + call->size, (unsigned)(sizeof call->line - call->size));
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    (void)buffer;
    Call *call = stream->data;
    if (size < 0 && (size != UV_EOF || call->size == 0)) {
        hang_up(call);
        return;
    }
    call->size += size > 0 ? (size_t)size : 0;
    const char *end =
        size == UV_EOF ? call->line + call->size : memchr(call->line, '\n', call->size);
    if (!end && call->size < sizeof call->line)
        return;
    uv_read_stop(stream);
    call->desk->server->now = clock_seconds(); /* it may be resting */
    call->well =
        end ? order_begin(&call->order, call->desk->server, call->line, (size_t)(end - call->line))
            : error_set(&call->order.error, "a request can be at most %d bytes long",
                        ADMIN_REQUEST_MAX);
    proceed(call);
}

/* With every call taken, the oldest gives way: so idle ones need no timer. */
static void admit(Desk *desk)
{
    if (!desk->knocked || uv_is_closing((uv_handle_t *)&desk->listener))
        return;
    Call *call = NULL;
    for (size_t i = 0; i < CALLS_MAX; i++)
        if (!desk->calls[i].working && (!call || desk->calls[i].serial < call->serial))
            call = &desk->calls[i];
    if (!call)
        return;
    if (call->serial != 0) {
        hang_up(call);
        return;
    }
    desk->knocked = false;
    *call = (Call){.desk = desk, .serial = ++desk->serials};
    uv_pipe_init(desk->listener.loop, &call->pipe, 0);
    call->pipe.data = call->work.data = call;
    if (uv_accept((uv_stream_t *)&desk->listener, (uv_stream_t *)&call->pipe) != 0 ||
        uv_read_start((uv_stream_t *)&call->pipe, lend_buffer, on_read) != 0)
        hang_up(call);
}

static void on_connection(uv_stream_t *listener, int status)
{
    Desk *desk = listener->data;
    desk->knocked = status == 0;
    admit(desk);
}

static bool listen_at(Desk *desk, const char *path, Error *error)
{
    /* Nobody can connect before it listens, so the mode is set in time. */
    int status = uv_pipe_bind(&desk->listener, path);
    if (status == 0) {
        uv_fs_t request;
        status = uv_fs_chmod(NULL, &request, path, 0600, NULL);
        uv_fs_req_cleanup(&request);
    }
    if (status == 0)
        status = uv_listen((uv_stream_t *)&desk->listener, CALLS_MAX * 4, on_connection);
    return status == 0 || error_set(error, "%s: %s", path, uv_strerror(status));
}

Desk *desk_create(uv_loop_t *loop, Server *server)
{
    Desk *desk = allocate(1, sizeof *desk);
    desk->server = server;
    uv_pipe_init(loop, &desk->listener, 0);
    desk->listener.data = desk;
    uint16_t others[ADMIN_SOCKETS_MAX];
    admin_socket_survey(server->data, others);
    char path[PATH_SIZE];
    Error error;
    if (!admin_socket_path(path, server->data, link_address(server->link).port, &error) ||
        !listen_at(desk, path, &error))
        log_line("warning: no admin socket: %s", error.text);
    return desk;
}

void desk_destroy(Desk *desk)
{
    free(desk);
}
