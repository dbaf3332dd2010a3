#include "server/admin/admin_server.h"

#include "server/admin/command.h"
#include "server/config/reload.h"
#include "shared/base/memory.h"
#include "shared/platform/admin_socket.h"
#include "shared/platform/clock.h"
#include "shared/platform/log.h"

#include <stdlib.h>
#include <string.h>

enum { CALLS_MAX = 16 };

typedef struct {
    uv_pipe_t pipe;
    uv_work_t work;
    uv_write_t write;
    AdminServer *admin;
    uint64_t serial; /* 0 while it is free */
    char line[ADMIN_REQUEST_MAX];
    size_t size;
    AdminCommand admin_command;
    bool working, well;
    char *reply;
} AdminConnection;

struct AdminServer {
    Server *server;
    uv_pipe_t listener;
    AdminConnection connections[CALLS_MAX];
    uint64_t serials;
    bool knocked; /* a connection waits for a free call */
};

static void admit(AdminServer *admin);

static void on_closed(uv_handle_t *handle)
{
    AdminConnection *connection = handle->data;
    connection->serial = 0;
    admit(connection->admin);
}

static void hang_up(AdminConnection *connection)
{
    if (!uv_is_closing((uv_handle_t *)&connection->pipe))
        uv_close((uv_handle_t *)&connection->pipe, on_closed);
}

static void on_written(uv_write_t *write, int status)
{
    (void)status;
    AdminConnection *connection = write->handle->data;
    free(connection->reply);
    hang_up(connection);
}

static void answer(AdminConnection *connection)
{
    static char newline[] = "\n";
    json_t *reply = admin_command_end(&connection->admin_command, connection->well);
    connection->reply = json_dumps(reply, 0);
    json_decref(reply);
    const uv_buf_t parts[] = {uv_buf_init(connection->reply, (unsigned)strlen(connection->reply)),
                              uv_buf_init(newline, 1)};
    if (uv_write(&connection->write, (uv_stream_t *)&connection->pipe, parts, 2, on_written) != 0) {
        free(connection->reply);
        hang_up(connection);
    }
}

static void do_work(uv_work_t *work)
{
    AdminConnection *connection = work->data;
    connection->well = connection->admin_command.work(&connection->admin_command);
}

static void proceed(AdminConnection *connection);

static void after_work(uv_work_t *work, int status)
{
    (void)status;
    AdminConnection *connection = work->data;
    AdminStep *then = connection->admin_command.then;
    connection->admin_command.work = connection->admin_command.then = NULL;
    connection->well = connection->well && (!then || then(&connection->admin_command));
    proceed(connection);
}

static void after_reload(void *context, bool succeeded, const char *outcome)
{
    AdminConnection *connection = context;
    connection->admin_command.reloads = false;
    connection->well = succeeded || error_set(&connection->admin_command.error, "%s", outcome);
    if (succeeded)
        connection->admin_command.result = json_pack("{ss}", "outcome", outcome);
    proceed(connection);
}

static void proceed(AdminConnection *connection)
{
    connection->working =
        connection->well && (connection->admin_command.work || connection->admin_command.reloads);
    if (connection->admin_command.reloads)
        reload_request(connection->admin->server->reloader, after_reload, connection);
    else if (connection->working)
        uv_queue_work(connection->pipe.loop, &connection->work, do_work, after_work);
    else
        answer(connection);
}

static void lend_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    AdminConnection *connection = handle->data;
    *buffer = uv_buf_init(connection->line + connection->size,
                          (unsigned)(sizeof connection->line - connection->size));
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    (void)buffer;
    AdminConnection *connection = stream->data;
    if (size < 0 && (size != UV_EOF || connection->size == 0)) {
        hang_up(connection);
        return;
    }
    connection->size += size > 0 ? (size_t)size : 0;
    const char *end = size == UV_EOF ? connection->line + connection->size
                                     : memchr(connection->line, '\n', connection->size);
    if (!end && connection->size < sizeof connection->line)
        return;
    uv_read_stop(stream);
    connection->admin->server->now = clock_seconds(); /* it may be resting */
    connection->admin->server->date = time(NULL);
    connection->well =
        end ? admin_command_begin(&connection->admin_command, connection->admin->server,
                                  connection->line, (size_t)(end - connection->line))
            : error_set(&connection->admin_command.error, "a request can be at most %d bytes long",
                        ADMIN_REQUEST_MAX);
    proceed(connection);
}

/* With every call taken, the oldest gives way: so idle ones need no timer. */
static void admit(AdminServer *admin)
{
    if (!admin->knocked || uv_is_closing((uv_handle_t *)&admin->listener))
        return;
    AdminConnection *connection = NULL;
    for (size_t i = 0; i < CALLS_MAX; i++)
        if (!admin->connections[i].working &&
            (!connection || admin->connections[i].serial < connection->serial))
            connection = &admin->connections[i];
    if (!connection)
        return;
    if (connection->serial != 0) {
        hang_up(connection);
        return;
    }
    admin->knocked = false;
    *connection = (AdminConnection){.admin = admin, .serial = ++admin->serials};
    uv_pipe_init(admin->listener.loop, &connection->pipe, 0);
    connection->pipe.data = connection->work.data = connection;
    if (uv_accept((uv_stream_t *)&admin->listener, (uv_stream_t *)&connection->pipe) != 0 ||
        uv_read_start((uv_stream_t *)&connection->pipe, lend_buffer, on_read) != 0)
        hang_up(connection);
}

static void on_connection(uv_stream_t *listener, int status)
{
    AdminServer *admin = listener->data;
    admin->knocked = status == 0;
    admit(admin);
}

static bool listen_at(AdminServer *admin, const char *path, Error *error)
{
    /* Nobody can connect before it listens, so the mode is set in time. */
    int status = uv_pipe_bind(&admin->listener, path);
    if (status == 0) {
        uv_fs_t request;
        status = uv_fs_chmod(NULL, &request, path, 0600, NULL);
        uv_fs_req_cleanup(&request);
    }
    if (status == 0)
        status = uv_listen((uv_stream_t *)&admin->listener, CALLS_MAX * 4, on_connection);
    return status == 0 || error_set(error, "%s: %s", path, uv_strerror(status));
}

AdminServer *admin_server_create(uv_loop_t *loop, Server *server)
{
    AdminServer *admin = allocate(1, sizeof *admin);
    admin->server = server;
    uv_pipe_init(loop, &admin->listener, 0);
    admin->listener.data = admin;
    uint16_t others[ADMIN_SOCKETS_MAX];
    admin_socket_list(server->data, others);
    char path[PATH_SIZE];
    Error error;
    if (!admin_socket_path(path, server->data, transport_address(server->transport).port, &error) ||
        !listen_at(admin, path, &error))
        log_line("warning: no admin socket: %s", error.text);
    return admin;
}

void admin_server_destroy(AdminServer *admin)
{
    free(admin);
}
