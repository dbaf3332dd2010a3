#include "client/host/local_server.h"

#include "protocol/transport/address.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/course/tick_cost.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { LINE_SIZE = 512 };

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
    char password_path[PATH_SIZE]; /* empty unless there is a file to remove */
    char address[ADDRESS_TEXT_SIZE];
    uint16_t port;
    Error failure; /* to start */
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

typedef struct {
    const char *items[16 + 2 * PLAN_COURSES_MAX]; /* up to a NULL */
    int count;
} Arguments;

static void add_option(Arguments *arguments, const char *name, const char *value)
{
    if (!value[0])
        return;
    arguments->items[arguments->count++] = name;
    arguments->items[arguments->count++] = value;
}

static int spawn(LocalServer *server, const LocalServerOptions *plan)
{
    char port[16];
    char bots[16];
    text_format(port, sizeof port, "%u", plan->port);
    text_format(bots, sizeof bots, "%d", plan->bots);
    Arguments arguments = {{server->path, "--exit-with-stdin"}, 2};
    add_option(&arguments, "--bind", plan->port ? "0.0.0.0" : "127.0.0.1");
    add_option(&arguments, "--port", port);
    add_option(&arguments, "--bots", bots);
    add_option(&arguments, "--name", plan->name);
    add_option(&arguments, "--password-file", server->password_path);
    if (heavy_courses_are_allowed())
        arguments.items[arguments.count++] = "--" ALLOW_HEAVY_FLAG;
    for (int i = 0; i < plan->course_count; i++)
        add_option(&arguments, "--course", plan->courses[i]);
    uv_stdio_container_t streams[] = {open_pipe(server, &server->input, UV_READABLE_PIPE),
                                      open_pipe(server, &server->out.pipe, UV_WRITABLE_PIPE),
                                      open_pipe(server, &server->log.pipe, UV_WRITABLE_PIPE)};
    const uv_process_options_t options = {.exit_cb = on_end,
                                          .file = server->path,
                                          .args = (char **)arguments.items,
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

/* In a file, since every user of the machine can read a program's arguments. */
static bool leave_password(LocalServer *server, const char *password)
{
    char name[32];
    text_format(name, sizeof name, "password-%d", (int)uv_os_getpid());
    return fs_user_path(server->password_path, FOLDER_CACHE, name, &server->failure) &&
           fs_write(server->password_path, password, strlen(password), WRITE_PRIVATELY,
                    &server->failure);
}

static void remove_password(LocalServer *server)
{
    if (server->password_path[0])
        fs_remove(server->password_path);
    server->password_path[0] = '\0';
}

static bool start(LocalServer *server, const LocalServerOptions *plan)
{
    if (plan->password && !leave_password(server, plan->password))
        return false;
    int status = find_program(server->path);
    if (status == 0)
        status = spawn(server, plan);
    return status == 0 ||
           error_set(&server->failure, "cannot run %s: %s: it belongs beside this program",
                     server->path, uv_strerror(status));
}

bool local_server_folder(char out[PATH_SIZE], Error *error)
{
    return fs_user_path(out, FOLDER_DATA, "server", error);
}

LocalServer *local_server_create(const LocalServerOptions *plan)
{
    LocalServer *server = allocate(1, sizeof *server);
    uv_loop_init(&server->loop);
    server->running = start(server, plan);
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
    remove_password(server);
    free(server);
}

/* What follows `prefix`, or NULL. */
static const char *after(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static void note_address(LocalServer *server)
{
    const char *text = after(server->out.line, "listening on ");
    Address address;
    if (!text || !address_of_server(text, 0, &address, &server->failure))
        return;
    address_text(server->address, address);
    server->port = address.port;
    remove_password(server);
}

bool local_server_poll(LocalServer *server, Error *error)
{
    if (server->failure.text[0])
        return error_set(error, "%s", server->failure.text);
    uv_run(&server->loop, UV_RUN_NOWAIT);
    if (server->port == 0)
        note_address(server);
    if (server->running || !server->log.ended)
        return true;
    if (server->signal)
        return error_set(error, "the local server was ended by signal %d", server->signal);
    const char *cause = after(server->log.line, "hawser-server: ");
    if (!cause)
        return error_set(error, "the local server stopped: %s", server->log.line);
    /* The window has no flags to advise. */
    const char *flag = strstr(cause, " with --");
    return error_set(error, "%.*s", flag ? (int)(flag - cause) : LINE_SIZE, cause);
}

const char *local_server_address(const LocalServer *server)
{
    return server->address[0] ? server->address : NULL;
}

uint16_t local_server_port(const LocalServer *server)
{
    return server->port;
}
