#include "shared/platform/text_file.h"

#include "shared/base/memory.h"
#include "shared/base/replay_magic.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_SIZE = 65536, MEBIBYTE = 1 << 20, WRITER_PATIENCE_MS = 1000 };

static _Thread_local bool never_waits;

void text_file_never_wait(bool never)
{
    never_waits = never;
}

static bool is_readable(int file, int milliseconds)
{
    int ready = 0;
    do
        ready = poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, milliseconds);
    while (ready < 0 && errno == EINTR);
    return ready > 0;
}

static bool read_all(int file, bool waits, size_t max_mebibytes, TextFile *contents, Error *error)
{
    size_t capacity = 0;
    for (ssize_t got = -1; got != 0;) {
        contents->text = reserve(contents->text, &capacity, contents->size + CHUNK_SIZE + 1, 1);
        got = read(file, contents->text + contents->size, CHUNK_SIZE);
        if (got < 0 && errno != EAGAIN && errno != EINTR)
            return error_set_code(error, ERROR_IO, "cannot read it: %s", strerror(errno));
        if (got < 0 && !is_readable(file, waits ? -1 : 0))
            return error_set_code(error, ERROR_INVALID, "it is a device, not a file");
        contents->size += got > 0 ? (size_t)got : 0;
        contents->text[contents->size] = '\0';
        if (contents->size > max_mebibytes * MEBIBYTE)
            return error_set_code(error, ERROR_TOO_LARGE, "it is larger than the limit of %zu MiB",
                                  max_mebibytes);
    }
    return true;
}

/* Waits only where more is sure to come: on a pipe with a writer, or on the user's terminal. */
static bool read_stream(int file, size_t max_mebibytes, TextFile *contents, Error *error)
{
    struct stat facts;
    const bool is_pipe = fstat(file, &facts) == 0 && S_ISFIFO(facts.st_mode);
    if (never_waits && is_pipe)
        return error_set_code(error, ERROR_INVALID, "it is a pipe, not a file");
    const bool silent = is_pipe && !is_readable(file, WRITER_PATIENCE_MS);
    const bool waits = is_pipe || (!never_waits && tcgetpgrp(file) == getpgrp());
    if (!read_all(file, waits, max_mebibytes, contents, error))
        return false;
    /* A pipe that has had a writer is readable at its end. */
    return !silent || is_readable(file, 0) ||
           error_set_code(error, ERROR_INVALID, "it is a pipe that nothing writes to, not a file");
}

static bool take_as_utf8(TextFile *contents, Error *error)
{
    static const char mark[] = "\xef\xbb\xbf";
    const size_t mark_size = sizeof mark - 1;
    if (strncmp(contents->text, REPLAY_MAGIC, strlen(REPLAY_MAGIC)) == 0)
        return error_set_code(
            error, ERROR_INVALID,
            "it is a replay: give it to \"hawser replay\" or \"hawser-cli verify\"");
    if (strlen(contents->text) < contents->size)
        return error_set_code(error, ERROR_INVALID,
                              "it is UTF-16, or not text at all: save it as UTF-8");
    if (strncmp(contents->text, mark, mark_size) == 0) {
        contents->size -= mark_size;
        memmove(contents->text, contents->text + mark_size, contents->size + 1);
    }
    return true;
}

static bool read_path(const char *path, int flags, size_t max_mebibytes, TextFile *contents,
                      Error *error)
{
    *contents = (TextFile){0};
    const bool is_stdin = strcmp(path, "-") == 0;
    if (is_stdin && never_waits)
        return error_set_code(error, ERROR_INVALID, "standard input cannot be read again");
    const int file = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | flags);
    if (file < 0)
        return error_set_code(error, error_code_of_errno(errno), "cannot open it: %s",
                              strerror(errno));
    const bool whole =
        read_stream(file, max_mebibytes, contents, error) && take_as_utf8(contents, error);
    if (!is_stdin)
        close(file);
    if (!whole) {
        free(contents->text);
        *contents = (TextFile){0};
    }
    return whole;
}

bool text_file_read(const char *path, size_t max_mebibytes, TextFile *contents, Error *error)
{
    return read_path(path, O_NONBLOCK, max_mebibytes, contents, error);
}

bool text_file_await(const char *path, size_t max_mebibytes, TextFile *contents, Error *error)
{
    return read_path(path, 0, max_mebibytes, contents, error);
}
