#include "client/cli/bot/coprocess.h"

#include "shared/base/memory.h"
#include "shared/platform/clock.h"
#include "shared/platform/signals.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

enum { BACKLOG_MAX = 1 << 20, POLL_MS = 20 };

static const double grace_seconds = 1, exit_seconds = 5;

struct Coprocess {
    uv_loop_t loop;
    uv_process_t process;
    uv_pipe_t input, output;
    uv_timer_t timer;
    char buffer[COPROCESS_LINE_MAX];
    size_t used;
    bool running, output_ended;
    bool mid_ending;    /* the last line ended with a CR, so an LF may be still to come */
    int group;          /* of its processes; 0 once none is left */
    double grace_began; /* when its input closed or its last line came, whichever is later */
    int status, signal;
};

static bool group_lives(Coprocess *coprocess)
{
    if (coprocess->group && !coprocess->running && uv_kill(-coprocess->group, 0) != 0)
        coprocess->group = 0;
    return coprocess->group != 0;
}

static void on_end(uv_process_t *process, int64_t status, int signal)
{
    Coprocess *coprocess = process->loop->data;
    coprocess->running = false;
    coprocess->status = (int)status;
    coprocess->signal = signal;
    group_lives(coprocess); /* forgets an empty group before its number can be another's */
}

static void on_timeout(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

/* Polls at least once. The timer catches what does not wake the loop: a signal, or a grandchild's
 * exit. */
static void wait_while(Coprocess *coprocess, bool (*waiting)(Coprocess *), double seconds)
{
    const double deadline = clock_seconds() + seconds;
    for (bool last = false; !last && waiting(coprocess);) {
        const double ms = (deadline - clock_seconds()) * 1000;
        last = ms < 1;
        uv_update_time(&coprocess->loop);
        uv_timer_start(&coprocess->timer, on_timeout,
                       ms > POLL_MS ? POLL_MS
                       : last       ? 0
                                    : (uint64_t)ms,
                       0);
        uv_run(&coprocess->loop, UV_RUN_ONCE);
    }
    uv_timer_stop(&coprocess->timer);
}

static bool is_running(Coprocess *coprocess)
{
    return coprocess->running;
}

/* libuv's own pipe would be a socket, which cannot be opened as /dev/stdin or /dev/stdout. */
static int open_pipe(uv_pipe_t *ours, bool we_write, uv_file *theirs)
{
    uv_file ends[2];
    const int status = uv_pipe(ends, 0, 0);
    if (status != 0)
        return status;
    *theirs = ends[!we_write];
    return uv_pipe_open(ours, ends[we_write]);
}

static int spawn(Coprocess *coprocess, const char *command, uv_file input, uv_file output)
{
    uv_stdio_container_t streams[] = {
        {UV_INHERIT_FD, .data.fd = input},
        {UV_INHERIT_FD, .data.fd = output},
        {UV_INHERIT_FD, .data.fd = STDERR_FILENO},
    };
    char *arguments[] = {"sh", "-c", (char *)command, NULL};
    /* Detached, it leads a process group, so that whatever the shell starts can be ended too. */
    const uv_process_options_t options = {on_end,           arguments[0],
                                          arguments,        .flags = UV_PROCESS_DETACHED,
                                          .stdio_count = 3, .stdio = streams};
    return uv_spawn(&coprocess->loop, &coprocess->process, &options);
}

Coprocess *coprocess_start(const char *command, Error *error)
{
    signals_ignore_broken_pipe();
    Coprocess *coprocess = allocate(1, sizeof *coprocess);
    int status = uv_loop_init(&coprocess->loop);
    if (status != 0) {
        error_set(error, "cannot start a shell: %s", uv_strerror(status));
        free(coprocess);
        return NULL;
    }
    coprocess->loop.data = coprocess;
    uv_pipe_init(&coprocess->loop, &coprocess->input, 0);
    uv_pipe_init(&coprocess->loop, &coprocess->output, 0);
    uv_timer_init(&coprocess->loop, &coprocess->timer);

    uv_file input = -1;
    uv_file output = -1;
    status = open_pipe(&coprocess->input, true, &input);
    if (status == 0)
        status = open_pipe(&coprocess->output, false, &output);
    if (status == 0)
        status = spawn(coprocess, command, input, output);
    if (input >= 0)
        close(input);
    if (output >= 0)
        close(output);
    if (status != 0) {
        error_set(error, "cannot start a shell: %s", uv_strerror(status));
        coprocess_stop(coprocess);
        return NULL;
    }
    coprocess->running = true;
    coprocess->group = uv_process_get_pid(&coprocess->process);
    return coprocess;
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

void coprocess_close_input(Coprocess *coprocess)
{
    if (!coprocess || uv_is_closing((uv_handle_t *)&coprocess->input))
        return;
    uv_close((uv_handle_t *)&coprocess->input, NULL);
    coprocess->grace_began = clock_seconds();
}

void coprocess_stop(Coprocess *coprocess)
{
    if (!coprocess)
        return;
    coprocess_close_input(coprocess);
    uv_close((uv_handle_t *)&coprocess->output, NULL);
    wait_while(coprocess, group_lives, coprocess->grace_began + grace_seconds - clock_seconds());
    if (group_lives(coprocess))
        uv_kill(-coprocess->group, SIGKILL);
    wait_while(coprocess, is_running, exit_seconds);
    uv_walk(&coprocess->loop, close_handle, NULL);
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

/* Drops `size` bytes, and then what has come of a line's ending. */
static void consume(Coprocess *coprocess, size_t size)
{
    while (coprocess->mid_ending && size < coprocess->used) {
        const char byte = coprocess->buffer[size];
        coprocess->mid_ending = byte == '\r';
        size += byte == '\r' || byte == '\n';
    }
    coprocess->used -= size;
    memmove(coprocess->buffer, coprocess->buffer + size, coprocess->used);
}

static void on_output(uv_stream_t *output, ssize_t size, const uv_buf_t *buffer)
{
    (void)buffer;
    Coprocess *coprocess = output->loop->data;
    if (size > 0)
        coprocess->used += (size_t)size;
    consume(coprocess, 0);
    coprocess->output_ended = size < 0;
    if (size < 0 || coprocess->used == sizeof coprocess->buffer)
        uv_read_stop(output);
}

/* NULL if no line is whole. A CR at the start of a line does not end it. */
static const char *line_end(const Coprocess *coprocess)
{
    const char *text = coprocess->buffer;
    for (size_t i = 0; i < coprocess->used; i++)
        if (text[i] == '\n' || (text[i] == '\r' && i > 0 && text[i - 1] != '\r'))
            return text + i;
    return NULL;
}

static bool lacks_a_line(const Coprocess *coprocess)
{
    return !coprocess->output_ended && coprocess->used < sizeof coprocess->buffer &&
           !line_end(coprocess);
}

static bool awaits_a_line(Coprocess *coprocess)
{
    return lacks_a_line(coprocess) && !interrupt_received();
}

static void explain_end(Coprocess *coprocess, Error *error)
{
    /* On a busy machine, the exit can come well after the end of its output. */
    wait_while(coprocess, is_running, exit_seconds);
    if (coprocess->running)
        error_set(error, "it closed its standard output");
    else if (coprocess->signal != 0)
        error_set(error, "it was killed by signal %d", coprocess->signal);
    else
        error_set(error, "it exited with status %d before the run was over", coprocess->status);
}

ReadOutcome coprocess_read(Coprocess *coprocess, double seconds, char line[COPROCESS_LINE_MAX],
                           Error *error)
{
    if (lacks_a_line(coprocess)) {
        uv_read_start((uv_stream_t *)&coprocess->output, lend_buffer, on_output);
        wait_while(coprocess, awaits_a_line, seconds);
    }
    if (lacks_a_line(coprocess))
        return READ_NOTHING;
    const char *end = line_end(coprocess);
    if (!end) {
        if (coprocess->output_ended)
            explain_end(coprocess, error);
        else
            error_set(error, "it printed a line of more than %d bytes", COPROCESS_LINE_MAX - 1);
        return READ_FAILURE;
    }
    const size_t length = (size_t)(end - coprocess->buffer);
    memcpy(line, coprocess->buffer, length);
    line[length] = '\0';
    coprocess->mid_ending = true;
    consume(coprocess, length);
    coprocess->grace_began = clock_seconds();
    return READ_LINE;
}
