#include "shared/platform/file_watch.h"

static const double settling_seconds = 0.25;

static uv_stat_t look_at(const char *path)
{
    uv_fs_t request;
    const uv_stat_t found =
        uv_fs_stat(NULL, &request, path, NULL) == 0 ? request.statbuf : (uv_stat_t){0};
    uv_fs_req_cleanup(&request);
    return found;
}

static bool is_same(const uv_stat_t *a, const uv_stat_t *b)
{
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

FileWatch file_watch_start(const char *path)
{
    return (FileWatch){.path = path, .seen = look_at(path)};
}

bool file_watch_poll(FileWatch *watch, double now)
{
    const uv_stat_t found = look_at(watch->path);
    if (!is_same(&found, &watch->seen))
        *watch = (FileWatch){watch->path, found, now, true};
    if (!watch->settling || now < watch->changed_at + settling_seconds)
        return false;
    watch->settling = false;
    return true;
}
