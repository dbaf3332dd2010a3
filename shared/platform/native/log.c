#include "shared/platform/log.h"

#include "shared/base/text.h"
#include "shared/platform/clock.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

enum {
    TEXT_SIZE = 1024,
    LINE_SIZE = TEXT_SIZE + 64,
    QUEUE_BYTES = 512 << 10, /* holds a thousand joins at once */
};

static const double flush_seconds = 2;
static const double notice_seconds = 1; /* between notices of drops, while the queue stays busy */

typedef struct {
    int descriptor; /* 0 until its thread runs */
    uv_thread_t thread;
    uv_mutex_t lock; /* never held during a write */
    uv_cond_t changed;
    char ring[QUEUE_BYTES]; /* whole lines */
    size_t start, size;
    bool writing;
    _Atomic uint64_t dropped;
    uint64_t reported; /* these two are its thread's own */
    double reported_at;
} Stream;

static Stream output, errors;
static atomic_bool disabled;

static void stamp_line(char line[LINE_SIZE], const char *text)
{
    struct timespec now;
    struct tm utc;
    char stamp[32];
    timespec_get(&now, TIME_UTC);
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &utc));
    snprintf(line, LINE_SIZE, "%s.%03ldZ %s\n", stamp, now.tv_nsec / 1000000, text);
}

/* Not through stdio, whose lock would keep the program from exiting while this waits. */
static bool write_line(int descriptor, const char *line)
{
    while (*line) {
        const ssize_t count = write(descriptor, line, strlen(line));
        if (count >= 0)
            line += count;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

static void put_line(int descriptor, const char *line)
{
    Stream *stream = descriptor == STDOUT_FILENO ? &output : &errors;
    if (!stream->descriptor) {
        fputs(line, descriptor == STDOUT_FILENO ? stdout : stderr);
        return;
    }
    uv_mutex_lock(&stream->lock);
    if (stream->size + strlen(line) > QUEUE_BYTES)
        stream->dropped++;
    else
        for (; *line; line++)
            stream->ring[(stream->start + stream->size++) % QUEUE_BYTES] = *line;
    uv_cond_broadcast(&stream->changed);
    uv_mutex_unlock(&stream->lock);
}

/* Waits for one, and says whether it was the last. */
static bool take_line(Stream *stream, char line[LINE_SIZE])
{
    uv_mutex_lock(&stream->lock);
    stream->writing = false;
    if (stream->size == 0)
        uv_cond_broadcast(&stream->changed);
    while (stream->size == 0)
        uv_cond_wait(&stream->changed, &stream->lock);
    size_t length = 0;
    do
        line[length] = stream->ring[(stream->start + length) % QUEUE_BYTES];
    while (line[length++] != '\n');
    line[length] = '\0';
    stream->size -= length;
    const bool last = stream->size == 0;
    /* Going back to the start leaves most of the ring's pages untouched. */
    stream->start = last ? 0 : (stream->start + length) % QUEUE_BYTES;
    stream->writing = true;
    uv_mutex_unlock(&stream->lock);
    return last;
}

static void report_drops(Stream *stream, bool caught_up)
{
    const uint64_t dropped = stream->dropped;
    if (dropped == stream->reported ||
        (!caught_up && clock_seconds() < stream->reported_at + notice_seconds))
        return;
    char text[96];
    char line[LINE_SIZE];
    snprintf(text, sizeof text, "log: %" PRIu64 " lines dropped, as stderr did not take them",
             dropped - stream->reported);
    stamp_line(line, text);
    if (write_line(stream->descriptor, line))
        stream->reported = dropped;
    stream->reported_at = clock_seconds();
}

static void write_lines(void *context)
{
    Stream *stream = context;
    for (;;) {
        char line[LINE_SIZE];
        const bool last = take_line(stream, line);
        if (!write_line(stream->descriptor, line))
            stream->dropped++;
        else if (stream == &errors)
            report_drops(stream, last);
    }
}

/* The thread is never joined, since it may be stuck in a write when the program ends. */
static bool start_stream(Stream *stream, int descriptor)
{
    if (uv_mutex_init(&stream->lock) != 0 || uv_cond_init(&stream->changed) != 0 ||
        uv_thread_create(&stream->thread, write_lines, stream) != 0)
        return false;
    stream->descriptor = descriptor;
    return true;
}

bool log_start_queue(Error *error)
{
    return (start_stream(&output, STDOUT_FILENO) && start_stream(&errors, STDERR_FILENO)) ||
           error_set(error, "cannot start the thread that writes the log");
}

static void flush_stream(Stream *stream, double deadline)
{
    if (!stream->descriptor)
        return;
    uv_mutex_lock(&stream->lock);
    while (stream->size > 0 || stream->writing) {
        const double left = deadline - clock_seconds();
        if (left <= 0)
            break;
        uv_cond_timedwait(&stream->changed, &stream->lock, (uint64_t)(left * 1e9));
    }
    uv_mutex_unlock(&stream->lock);
}

void log_flush(void)
{
    const double deadline = clock_seconds() + flush_seconds;
    flush_stream(&errors, deadline);
    flush_stream(&output, deadline);
}

uint64_t log_dropped(void)
{
    return errors.dropped;
}

void log_disable(void)
{
    disabled = true;
}

void log_line(const char *format, ...)
{
    if (disabled)
        return;
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    char line[LINE_SIZE];
    stamp_line(line, text);
    put_line(STDERR_FILENO, line);
}

void log_plain(int descriptor, const char *format, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "%s\n", text);
    put_line(descriptor, line);
}

void log_on_white(const char *text)
{
    char plain[TEXT_SIZE], line[LINE_SIZE];
    text_copy(plain, sizeof plain, text);
    snprintf(line, sizeof line, "\033[30;107m%s\033[0m\n", plain);
    put_line(STDOUT_FILENO, line);
}
