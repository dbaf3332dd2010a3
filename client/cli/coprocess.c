#include "client/cli/coprocess.h"

#include "shared/base/memory.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { BACKLOG_MAX = 1 << 20, GRACE_MS = 1000, EXIT_MS = 5000 };

struct Coprocess {
    uv_loop_t loop;
    uv_process_t process;
    uv_pipe_t input, output;
    uv_timer_t timer;
    char buffer[COPROCESS_LINE_MAX];
    size_t used;
    bool running, output_ended, timed_out;
    int status, signal;
};

static void on_end(uv_process_t *process, int64_t status, int signal)
{
    Coprocess *coprocess = process->loop->data;
    coprocess->running = false;
    coprocess->status = (int)status;
    coprocess->signal = signal;
}

static void on_timeout(uv_timer_t *timer)
{
    Coprocess *coprocess = timer->loop->data;
    coprocess->timed_out = true;
    uv_stop(timer->loop);
}

static void wait_while(Coprocess *coprocess, bool (*waiting)(const Coprocess *), uint64_t ms)
{
    coprocess->timed_out = false;
    uv_update_time(&coprocess->loop);
    uv_timer_start(&coprocess->timer, on_timeout, ms, 0);
    while (waiting(coprocess) && !coprocess->timed_out)
        uv_run(&coprocess->loop, UV_RUN_ONCE);
    uv_timer_stop(&coprocess->timer);
}

static bool is_running(const Coprocess *coprocess)
{
    return coprocess->running;
}

Coprocess *coprocess_start(const char *command, Error *error)
{
    signal(SIGPIPE, SIG_IGN);
    Coprocess *coprocess = allocate(1, sizeof *coprocess);
    uv_loop_init(&coprocess->loop);
    coprocess->loop.data = coprocess;
    uv_pipe_init(&coprocess->loop, &coprocess->input, 0);
    uv_pipe_init(&coprocess->loop, &coprocess->output, 0);
    uv_timer_init(&coprocess->loop, &coprocess->timer);

    uv_stdio_container_t streams[] = {
        {UV_CREATE_PIPE | UV_READABLE_PIPE, .data.stream = (uv_stream_t *)&coprocess->input},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&coprocess->output},
        {UV_INHERIT_FD, .data.fd = 2},
    };
    char *arguments[] = {"sh", "-c", (char *)command, NULL};
    /* Detached, it leads a process group, so that whatever the shell starts can be ended too. */
    const uv_process_options_t options = {on_end,           arguments[0],
                                          arguments,        .flags = UV_PROCESS_DETACHED,
                                          .stdio_count = 3, .stdio = streams};
    const int status = uv_spawn(&coprocess->loop, &coprocess->process, &options);
    coprocess->running = status == 0;
    if (status == 0)
        return coprocess;
    error_set(error, "cannot start a shell: %s", uv_strerror(status));
    coprocess_stop(coprocess);
    return NULL;
}

void coprocess_stop(Coprocess *coprocess)
{
    if (!coprocess)
        return;
    uv_close((uv_handle_t *)&coprocess->input, NULL);
    uv_close((uv_handle_t *)&coprocess->output, NULL);
    wait_while(coprocess, is_running, GRACE_MS);
    if (coprocess->running)
        uv_kill(-uv_process_get_pid(&coprocess->process), SIGKILL);
    wait_while(coprocess, is_running, GRACE_MS);
    uv_close((uv_handle_t *)&coprocess->process, NULL);
    uv_close((uv_handle_t *)&coprocess->timer, NULL);
    while (uv_run(&coprocess->loop, UV_RUN_DEFAULT) != 0)
        continue;
    uv_loop_close(&coprocess->loop);
    free(coprocess);
}

static void on_written(uv_write_t *request, int status)
{
    (void)status; /* a command that has gone is noticed by reading */
    free(request->data);
    free(request);
}

void coprocess_write(Coprocess *coprocess, char *line)
{
    uv_stream_t *input = (uv_stream_t *)&coprocess->input;
    uv_write_t *request = allocate(1, sizeof *request);
    request->data = line;
    const uv_buf_t buffer = uv_buf_init(line, (unsigned)strlen(line));
    if (uv_stream_get_write_queue_size(input) > BACKLOG_MAX ||
        uv_write(request, input, &buffer, 1, on_written) != 0)
        on_written(request, 0);
}

static void lend_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    Coprocess *coprocess = handle->loop->data;
    *buffer = uv_buf_init(coprocess->buffer + coprocess->used,
                          (unsigned)(sizeof coprocess->buffer - coprocess->used));
}

static void on_output(uv_stream_t *output, ssize_t size, const uv_buf_t *buffer)
{
    (void)buffer;
    Coprocess *coprocess = output->loop->data;
    if (size > 0)
        coprocess->used += (size_t)size;
    coprocess->output_ended = size < 0;
    if (size < 0 || coprocess->used == sizeof coprocess->buffer)
        uv_read_stop(output);
}

static bool lacks_a_line(const Coprocess *coprocess)
{
    return !coprocess->output_ended && coprocess->used < sizeof coprocess->buffer &&
           !memchr(coprocess->buffer, '\n', coprocess->used);
}

static void explain_end(Coprocess *coprocess, Error *error)
{
    /* On a busy machine, the exit can come well after the end of its output. */
    wait_while(coprocess, is_running, EXIT_MS);
    if (coprocess->running)
        error_set(error, "it closed its standard output");
    else if (coprocess->signal != 0)
        error_set(error, "it was killed by signal %d", coprocess->signal);
    else
        error_set(error, "it exited with status %d before the run was over", coprocess->status);
}

Heard coprocess_read(Coprocess *coprocess, double seconds, char line[COPROCESS_LINE_MAX],
                     Error *error)
{
    if (lacks_a_line(coprocess)) {
        uv_read_start((uv_stream_t *)&coprocess->output, lend_buffer, on_output);
        wait_while(coprocess, lacks_a_line, (uint64_t)(seconds * 1000));
    }
    if (lacks_a_line(coprocess))
        return HEARD_NOTHING;
    const char *end = memchr(coprocess->buffer, '\n', coprocess->used);
    if (!end) {
        if (coprocess->output_ended)
            explain_end(coprocess, error);
        else
            error_set(error, "it printed a line of more than %d bytes", COPROCESS_LINE_MAX - 1);
        return HEARD_FAILURE;
    }
    const size_t length = (size_t)(end - coprocess->buffer);
    memcpy(line, coprocess->buffer, length);
    line[length] = '\0';
    coprocess->used -= length + 1;
    memmove(coprocess->buffer, end + 1, coprocess->used);
    return HEARD_LINE;
}
