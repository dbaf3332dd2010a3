/* Watches the tilesets and templates that a map names, for saves. */
#pragma once

#include "shared/platform/file_watch.h"

#include <stddef.h>

/* All zero watches nothing. */
typedef struct {
    FileWatch *files;
    char **paths;
    size_t count;
} MapWatch;

/* It reads the map to learn their names, which takes time. Start it before loading the course, so
 * that no save is missed. */
MapWatch map_watch_start(const char *path);
/* As file_watch_poll, for any of them. */
bool map_watch_poll(MapWatch *watch, double now);
void map_watch_clear(MapWatch *watch);
