#include "client/cli/output.h"

#include <errno.h>
#include <string.h>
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

void output_spare(const Usage *usage, const char *path, const char *input)
{
    uv_stat_t written;
    uv_stat_t read;
    if (find_file(path, &written) && find_file(input, &read) && written.st_dev == read.st_dev &&
        written.st_ino == read.st_ino)
        options_refuse(usage, "writing to %s would destroy the input: choose another file", path);
}

static bool refuse(const char *path, const char *what, Error *error)
{
    return error_set(error, "%s: cannot write %s: %s", path, what, strerror(errno));
}

FILE *output_open(const char *path, const char *what, Error *error)
{
    FILE *file = path ? fopen(path, "wb") : stdout;
    if (!file)
        refuse(path, what, error);
    return file;
}

bool output_close(FILE *file, const char *path, const char *what, Error *error)
{
    if (file == stdout)
        return true; /* main.c checks it at exit */
    const bool written = !ferror(file);
    return (fclose(file) == 0 && written) || refuse(path, what, error);
}
