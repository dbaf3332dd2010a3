/* A file watcher. It polls the path, and reports a save once the file has stopped changing, since
 * editors save by renaming and in several writes. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

typedef struct {
    const char *path;
    struct stat seen; /* all zero while the file is missing */
    double changed_at;
    bool settling;
} FileWatch;

/* Start it before first reading the file, so that no save is missed. It keeps the pointer. */
FileWatch file_watch_start(const char *path);

/* Call it often. True once for each save, and when the file stays missing. */
bool file_watch_poll(FileWatch *watch, double now);
