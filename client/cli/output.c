#include "client/cli/output.h"

#include "shared/platform/file_system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <uv.h>

Option output_option(const char **path)
{
    return (Option){"output", "FILE", "write to this file instead of stdout", .text = path};
}

static bool find_file(const char *path, uv_stat_t *status)
{
    if (!path)
        return false;
    uv_fs_t request;
    const bool found = uv_fs_stat(NULL, &request, path, NULL) == 0;
    *status = request.statbuf;
    uv_fs_req_cleanup(&request);
    return found && S_ISREG(status->st_mode);
}

bool output_would_overwrite(const char *path, const char *input)
{
    uv_stat_t written;
    uv_stat_t read;
    return find_file(path, &written) && find_file(input, &read) && written.st_dev == read.st_dev &&
           written.st_ino == read.st_ino;
}

void output_protect_input(const Usage *usage, const char *path, const char *input)
{
    if (output_would_overwrite(path, input))
        options_refuse(usage, "writing to %s would destroy the input: choose another file", path);
}

static bool refuse(const char *path, const char *what, Error *error)
{
    return error_set(error, "%s: cannot write %s: %s", path, what, strerror(errno));
}

/* The text gathers in a file with no name, so a command that fails or is killed leaves nothing.
 * That lies beside `path` if it may, since /tmp is often small. */
static FILE *open_spool(const char *path)
{
    char name[PATH_SIZE];
    Error unused;
    fs_parent(name, path);
    errno = ENAMETOOLONG;
    const int spool = fs_join(name, name, ".draft-XXXXXX", &unused) ? mkstemp(name) : -1;
    if (spool < 0)
        return errno == EACCES || errno == EROFS ? tmpfile() : NULL;
    unlink(name);
    return fdopen(spool, "w+b");
}

static bool publish_spool(FILE *spool, const char *path, const char *what, Error *error)
{
    const size_t size = (size_t)ftello(spool);
    if (size == 0)
        return fs_write(path, "", 0, WRITE_AS_OUTPUT, error);
    void *text = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(spool), 0);
    if (text == MAP_FAILED)
        return refuse(path, what, error);
    const bool written = fs_write(path, text, size, WRITE_AS_OUTPUT, error);
    munmap(text, size);
    return written;
}

FILE *output_open(const char *path, const char *what, Error *error)
{
    if (!path)
        return stdout;
    FILE *file = fs_is_stream(path) ? fopen(path, "ab") : open_spool(path);
    if (!file)
        refuse(path, what, error);
    return file;
}

bool output_close(FILE *file, const char *path, const char *what, Error *error)
{
    if (file == stdout)
        return true; /* main.c checks it at exit */
    const bool written = ((fflush(file) == 0 && !ferror(file)) || refuse(path, what, error)) &&
                         (fs_is_stream(path) || publish_spool(file, path, what, error));
    fclose(file);
    return written;
}

bool output_write_replay(const char *path, const Replay *replay, Error *error)
{
    FILE *file = output_open(path, "the replay", error);
    if (!file)
        return false;
    const Bytes bytes = replay_write(replay);
    fwrite(bytes.data, 1, bytes.size, file);
    free(bytes.data);
    return output_close(file, path, "the replay", error);
}

void output_print_result(const RunState *state, const Level *level)
{
    const Progress *progress = &state->progress;
    char time_ms[16] = "null";
    if (progress->finished)
        snprintf(time_ms, sizeof time_ms, "%u", progress->time_ms);
    printf("{\"finished\": %s, \"ticks\": %u, \"time_ms\": %s, \"hash\": \"%016" PRIx64 "\"",
           progress->finished ? "true" : "false", progress->ticks, time_ms,
           game_hash(state, level));
    if (kit_game(level->kit) == GAME_CRANE)
        printf(", \"scuffs\": %u, \"strikes\": %u", state->crane.scuffs, state->crane.strikes);
    puts("}");
}
