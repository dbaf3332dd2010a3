#include "client/host/admin_client.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <stdlib.h>
#include <uv.h>

enum { READ_SIZE = 1 << 16, REPLY_MAX = 64 << 20 };

struct AdminClient {
    uv_loop_t loop;
    uv_pipe_t pipe;
    uv_connect_t connect;
    uv_write_t write;
    char path[PATH_SIZE], request[ADMIN_REQUEST_MAX];
    size_t request_size;
    char *received;
    size_t size, capacity;
    bool ended;
    json_t *reply;
    Error failure;
};

static void fail(AdminClient *call, int status)
{
    error_set(&call->failure, "no answer from a server at %s: %s", call->path, uv_strerror(status));
    call->ended = true;
}

static void lend_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    AdminClient *call = handle->loop->data;
    call->received = reserve(call->received, &call->capacity, call->size + READ_SIZE, 1);
    *buffer = uv_buf_init(call->received + call->size, READ_SIZE);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    (void)buffer;
    AdminClient *call = stream->loop->data;
    call->size += size > 0 ? (size_t)size : 0;
    if (size >= 0 && call->size <= REPLY_MAX)
        return;
    uv_read_stop(stream);
    call->ended = true;
    call->reply = json_loadb(call->received, call->size, 0, NULL);
    const char *refusal = json_string_value(json_object_get(call->reply, "error"));
    if (refusal)
        error_set(&call->failure, "%s", refusal);
    else if (!json_object_get(call->reply, "result"))
        fail(call, size < 0 ? (int)size : UV_EMSGSIZE);
}

static void on_connected(uv_connect_t *connect, int status)
{
    AdminClient *call = connect->handle->loop->data;
    const uv_buf_t line = uv_buf_init(call->request, (unsigned)call->request_size);
    if (status == 0)
        status = uv_write(&call->write, connect->handle, &line, 1, NULL);
    if (status == 0)
        status = uv_read_start(connect->handle, lend_buffer, on_read);
    if (status != 0)
        fail(call, status);
}

static bool locate(char out[PATH_SIZE], const char *data, uint16_t port, Error *error)
{
    if (port != 0)
        return admin_socket_path(out, data, port, error);
    uint16_t ports[ADMIN_SOCKETS_MAX];
    const size_t count = admin_socket_list(data, ports);
    if (count == 1)
        return admin_socket_path(out, data, ports[0], error);
    if (count == 0)
        return admin_socket_path(out, data, UINT16_MAX, error) &&
               error_set(error, "no server of yours is running on %s: check --data", data);
    char list[128] = "";
    for (size_t i = 0; i < count; i++) {
        char number[8];
        text_format(number, sizeof number, "%u", ports[i]);
        text_append(list, sizeof list, ", ", number);
    }
    return error_set(error, "%zu servers are running on %s: choose with --port (%s)", count, data,
                     list);
}

AdminClient *admin_client_create(const char *data, uint16_t port, json_t *request)
{
    AdminClient *call = allocate(1, sizeof *call);
    uv_loop_init(&call->loop);
    call->loop.data = call;
    uv_pipe_init(&call->loop, &call->pipe, 0);
    call->request_size = json_dumpb(request, call->request, sizeof call->request, 0) + 1;
    json_decref(request);
    if (call->request_size > sizeof call->request) {
        error_set(&call->failure, "a request can be at most %d bytes long", ADMIN_REQUEST_MAX);
        call->ended = true;
    } else if (!locate(call->path, data, port, &call->failure)) {
        call->ended = true;
    } else {
        call->request[call->request_size - 1] = '\n';
        uv_pipe_connect(&call->connect, &call->pipe, call->path, on_connected);
    }
    return call;
}

void admin_client_destroy(AdminClient *call)
{
    if (!call)
        return;
    uv_close((uv_handle_t *)&call->pipe, NULL);
    uv_run(&call->loop, UV_RUN_DEFAULT);
    uv_loop_close(&call->loop);
    json_decref(call->reply);
    free(call->received);
    free(call);
}

bool admin_client_poll(AdminClient *call)
{
    uv_run(&call->loop, UV_RUN_NOWAIT);
    return call->ended;
}

json_t *admin_client_result(const AdminClient *call, Error *error)
{
    *error = call->failure;
    return json_object_get(call->reply, "result");
}
