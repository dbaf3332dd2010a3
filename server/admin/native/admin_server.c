#include "server/admin/native/admin_server.h"

#include "shared/base/memory.h"
#include "shared/platform/admin_socket.h"
#include "shared/platform/log.h"

#include <stdlib.h>
#include <string.h>

enum { CONNECTIONS_MAX = 16 };

typedef struct {
    uv_pipe_t pipe;
    uv_write_t write;
    AdminServer *admin;
    uint64_t serial; /* 0 while it is free */
    char line[ADMIN_REQUEST_MAX];
    size_t size;
    json_t *request;       /* complete, and not yet started */
    AdminCommand *command; /* under way */
    char *reply;
} AdminConnection;

struct AdminServer {
    AdminTarget target;
    uv_pipe_t listener;
    AdminConnection connections[CONNECTIONS_MAX];
    uint64_t serials;
    bool waiting; /* a new connection is waiting for a free slot */
};

static void accept_waiting(AdminServer *admin);

static void on_closed(uv_handle_t *handle)
{
    AdminConnection *connection = handle->data;
    connection->serial = 0;
    accept_waiting(connection->admin);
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

/* Takes over `reply`. */
static void answer(AdminConnection *connection, json_t *reply)
{
    static char newline[] = "\n";
    connection->reply = json_dumps(reply, 0);
    json_decref(reply);
    const uv_buf_t parts[] = {uv_buf_init(connection->reply, (unsigned)strlen(connection->reply)),
                              uv_buf_init(newline, 1)};
    if (uv_write(&connection->write, (uv_stream_t *)&connection->pipe, parts, 2, on_written) != 0) {
        free(connection->reply);
        hang_up(connection);
    }
}

static json_t *refusal(const Error *error)
{
    return json_pack("{sb ss}", "ok", false, "error", error->text);
}

static void update_connection(AdminConnection *connection)
{
    if (connection->request)
        connection->command = admin_command_start(&connection->admin->target, connection->request);
    connection->request = NULL;
    AdminCommand *command = connection->command;
    if (!command || !admin_command_poll(command))
        return;
    json_t *reply = command->ok ? json_pack("{sb sO?}", "ok", true, "result", command->result)
                                : refusal(&command->error);
    admin_command_destroy(command);
    connection->command = NULL;
    answer(connection, reply);
}

void admin_server_update(AdminServer *admin)
{
    for (size_t i = 0; i < CONNECTIONS_MAX; i++)
        update_connection(&admin->connections[i]);
}

/* `end` is NULL if the line did not fit. */
static bool parse_request(AdminConnection *connection, const char *end, Error *error)
{
    if (!end)
        return error_set(error, "a request can be at most %d bytes long", ADMIN_REQUEST_MAX);
    json_error_t fault;
    connection->request = json_loadb(connection->line, (size_t)(end - connection->line),
                                     JSON_REJECT_DUPLICATES, &fault);
    return connection->request || error_set(error, "the request is not JSON: %s", fault.text);
}

static void on_allocate(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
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
    Error error;
    if (!parse_request(connection, end, &error))
        answer(connection, refusal(&error));
}

/* When every slot is taken, the oldest idle connection is closed, so none needs a timeout. */
static void accept_waiting(AdminServer *admin)
{
    if (!admin->waiting || uv_is_closing((uv_handle_t *)&admin->listener))
        return;
    AdminConnection *connection = NULL;
    for (size_t i = 0; i < CONNECTIONS_MAX; i++)
        if (!admin->connections[i].request && !admin->connections[i].command &&
            (!connection || admin->connections[i].serial < connection->serial))
            connection = &admin->connections[i];
    if (!connection)
        return;
    if (connection->serial != 0) {
        hang_up(connection);
        return;
    }
    admin->waiting = false;
    *connection = (AdminConnection){.admin = admin, .serial = ++admin->serials};
    uv_pipe_init(admin->listener.loop, &connection->pipe, 0);
    connection->pipe.data = connection;
    if (uv_accept((uv_stream_t *)&admin->listener, (uv_stream_t *)&connection->pipe) != 0 ||
        uv_read_start((uv_stream_t *)&connection->pipe, on_allocate, on_read) != 0)
        hang_up(connection);
}

static void on_connection(uv_stream_t *listener, int status)
{
    AdminServer *admin = listener->data;
    admin->waiting = status == 0;
    accept_waiting(admin);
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
        status = uv_listen((uv_stream_t *)&admin->listener, CONNECTIONS_MAX * 4, on_connection);
    return status == 0 || error_set(error, "%s: %s", path, uv_strerror(status));
}

AdminServer *admin_server_create(uv_loop_t *loop, AdminTarget target, uint16_t port)
{
    AdminServer *admin = allocate(1, sizeof *admin);
    admin->target = target;
    uv_pipe_init(loop, &admin->listener, 0);
    admin->listener.data = admin;
    uint16_t others[ADMIN_SOCKETS_MAX];
    admin_socket_list(target.server->data, others);
    char path[PATH_SIZE];
    Error error;
    if (!admin_socket_path(path, target.server->data, port, &error) ||
        !listen_at(admin, path, &error))
        log_line("warning: no admin socket: %s", error.text);
    return admin;
}

void admin_server_destroy(AdminServer *admin)
{
    if (!admin)
        return;
    uv_close((uv_handle_t *)&admin->listener, NULL);
    for (size_t i = 0; i < CONNECTIONS_MAX; i++) {
        AdminConnection *connection = &admin->connections[i];
        json_decref(connection->request);
        admin_command_destroy(connection->command);
        if (connection->serial != 0)
            hang_up(connection);
    }
    uv_run(admin->listener.loop, UV_RUN_NOWAIT);
    free(admin);
}
