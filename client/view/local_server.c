#include "client/view/local_server.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/courses/catalogue.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { LINE_SIZE = 512, PATH_SIZE = 4096 };

/* An output of the server, of which only the last whole line is kept. */
typedef struct {
    uv_pipe_t pipe;
    char chunk[4096];
    char partial[LINE_SIZE], line[LINE_SIZE];
    size_t used;
    bool ended;
} Output;

struct LocalServer {
    uv_loop_t loop;
    uv_process_t process;
    uv_pipe_t input;
    Output out, log;
    char path[PATH_SIZE];
    char address[LINE_SIZE];
    int start_error;
    bool running;
    int signal;
};

static void lend_chunk(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    Output *output = handle->data;
    *buffer = uv_buf_init(output->chunk, sizeof output->chunk);
}

static void on_output(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    Output *output = stream->data;
    output->ended = size < 0;
    for (ssize_t i = 0; i < size; i++) {
        if (buffer->base[i] == '\n') {
            text_format(output->line, LINE_SIZE, "%.*s", (int)output->used, output->partial);
            output->used = 0;
        } else if (output->used < LINE_SIZE) {
            output->partial[output->used++] = buffer->base[i];
        }
    }
}

static void on_end(uv_process_t *process, int64_t status, int signal)
{
    (void)status;
    LocalServer *server = process->data;
    server->running = false;
    server->signal = signal;
}

static int find_program(char path[PATH_SIZE])
{
    static const char name[] = "hawser-server";
    size_t length = PATH_SIZE - sizeof name;
    const int status = uv_exepath(path, &length);
    while (status == 0 && length > 0 && path[length - 1] != '/' && path[length - 1] != '\\')
        length--;
    memcpy(path + (status == 0 ? length : 0), name, sizeof name);
    return status;
}

static uv_stdio_container_t open_pipe(LocalServer *server, uv_pipe_t *pipe, uv_stdio_flags way)
{
    uv_pipe_init(&server->loop, pipe, 0);
    return (uv_stdio_container_t){UV_CREATE_PIPE | way, {.stream = (uv_stream_t *)pipe}};
}

static int spawn(LocalServer *server, const char *course)
{
    char *arguments[] = {server->path,
                         "--bind",
                         "127.0.0.1",
                         "--port",
                         "0",
                         "--bots",
                         course && catalogue_is_workshop(course) ? "0" : "4",
                         "--exit-with-stdin",
                         course ? "--course" : NULL,
                         (char *)course,
                         NULL};
    uv_stdio_container_t streams[] = {open_pipe(server, &server->input, UV_READABLE_PIPE),
                                      open_pipe(server, &server->out.pipe, UV_WRITABLE_PIPE),
                                      open_pipe(server, &server->log.pipe, UV_WRITABLE_PIPE)};
    const uv_process_options_t options = {.exit_cb = on_end,
                                          .file = server->path,
                                          .args = arguments,
                                          .stdio_count = COUNT_OF(streams),
                                          .stdio = streams};
    server->process.data = server;
    return uv_spawn(&server->loop, &server->process, &options);
}

static void listen_to(Output *output)
{
    output->pipe.data = output;
    uv_read_start((uv_stream_t *)&output->pipe, lend_chunk, on_output);
}

LocalServer *local_server_create(const char *course)
{
    LocalServer *server = allocate(1, sizeof *server);
    uv_loop_init(&server->loop);
    server->start_error = find_program(server->path);
    if (server->start_error == 0)
        server->start_error = spawn(server, course);
    server->running = server->start_error == 0;
    if (server->running) {
        listen_to(&server->out);
        listen_to(&server->log);
    }
    return server;
}

static void close_handle(uv_handle_t *handle, void *context)
{
    (void)context;
    uv_close(handle, NULL);
}

void local_server_destroy(LocalServer *server)
{
    if (!server)
        return;
    if (server->running)
        uv_process_kill(&server->process, SIGTERM);
    while (server->running)
        uv_run(&server->loop, UV_RUN_ONCE);
    uv_walk(&server->loop, close_handle, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    free(server);
}

bool local_server_poll(LocalServer *server, Error *error)
{
    static const char ready[] = "listening on ";
    if (server->start_error)
        return error_set(error, "cannot run %s: %s: it belongs beside this program", server->path,
                         uv_strerror(server->start_error));
    uv_run(&server->loop, UV_RUN_NOWAIT);
    if (strncmp(server->out.line, ready, strlen(ready)) == 0)
        text_copy(server->address, sizeof server->address, server->out.line + strlen(ready));
    if (server->running || !server->log.ended)
        return true;
    if (server->signal)
        return error_set(error, "the local server was ended by signal %d", server->signal);
    return error_set(error, "the local server stopped: %s", server->log.line);
}

const char *local_server_address(const LocalServer *server)
{
    return server->address[0] ? server->address : NULL;
}
