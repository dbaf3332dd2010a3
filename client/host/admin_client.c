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

static void fail(AdminClient *client, int status)
{
    error_set(&client->failure, "no answer from a server at %s: %s", client->path,
              uv_strerror(status));
    client->ended = true;
}

static void on_allocate(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    AdminClient *client = handle->loop->data;
    client->received = reserve(client->received, &client->capacity, client->size + READ_SIZE, 1);
    *buffer = uv_buf_init(client->received + client->size, READ_SIZE);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    (void)buffer;
    AdminClient *client = stream->loop->data;
    client->size += size > 0 ? (size_t)size : 0;
    if (size >= 0 && client->size <= REPLY_MAX)
        return;
    uv_read_stop(stream);
    client->ended = true;
    client->reply = json_loadb(client->received, client->size, 0, NULL);
    const char *refusal = json_string_value(json_object_get(client->reply, "error"));
    if (refusal)
        error_set(&client->failure, "%s", refusal);
    else if (!json_object_get(client->reply, "result"))
        fail(client, size < 0 ? (int)size : UV_EMSGSIZE);
}

static void on_connected(uv_connect_t *connect, int status)
{
    AdminClient *client = connect->handle->loop->data;
    const uv_buf_t line = uv_buf_init(client->request, (unsigned)client->request_size);
    if (status == 0)
        status = uv_write(&client->write, connect->handle, &line, 1, NULL);
    if (status == 0)
        status = uv_read_start(connect->handle, on_allocate, on_read);
    if (status != 0)
        fail(client, status);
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
    AdminClient *client = allocate(1, sizeof *client);
    uv_loop_init(&client->loop);
    client->loop.data = client;
    uv_pipe_init(&client->loop, &client->pipe, 0);
    client->request_size = json_dumpb(request, client->request, sizeof client->request, 0) + 1;
    json_decref(request);
    if (client->request_size > sizeof client->request) {
        error_set(&client->failure, "a request can be at most %d bytes long", ADMIN_REQUEST_MAX);
        client->ended = true;
    } else if (!locate(client->path, data, port, &client->failure)) {
        client->ended = true;
    } else {
        client->request[client->request_size - 1] = '\n';
        uv_pipe_connect(&client->connect, &client->pipe, client->path, on_connected);
    }
    return client;
}

void admin_client_destroy(AdminClient *client)
{
    if (!client)
        return;
    uv_close((uv_handle_t *)&client->pipe, NULL);
    uv_run(&client->loop, UV_RUN_DEFAULT);
    uv_loop_close(&client->loop);
    json_decref(client->reply);
    free(client->received);
    free(client);
}

bool admin_client_poll(AdminClient *client)
{
    uv_run(&client->loop, UV_RUN_NOWAIT);
    return client->ended;
}

json_t *admin_client_result(const AdminClient *client, Error *error)
{
    *error = client->failure;
    return json_object_get(client->reply, "result");
}
