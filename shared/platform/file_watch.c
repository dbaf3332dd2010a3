#include "shared/platform/file_watch.h"

static const double settling_seconds = 0.25;

static struct stat look_at(const char *path)
{
    struct stat found;
    return stat(path, &found) == 0 ? found : (struct stat){0};
}

static bool is_same(const struct stat *a, const struct stat *b)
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
    const struct stat found = look_at(watch->path);
    if (!is_same(&found, &watch->seen))
        *watch = (FileWatch){watch->path, found, now, true};
    if (!watch->settling || now < watch->changed_at + settling_seconds)
        return false;
    watch->settling = false;
    return true;
}
