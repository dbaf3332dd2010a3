/* Tells when a file has been saved. It looks at the path and waits for the file to settle, since
 * editors save by renaming and in several writes. */
#pragma once

#include <stdbool.h>
#include <uv.h>

typedef struct {
    const char *path;
    uv_stat_t seen; /* all zero while the file is missing */
    double changed_at;
    bool settling;
} FileWatch;

/* Start it before first reading the file, so that no save is missed. It keeps the pointer. */
FileWatch file_watch_start(const char *path);

/* Call it often. True once for each save, and when the file stays missing. */
bool file_watch_poll(FileWatch *watch, double now);
