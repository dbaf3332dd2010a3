/* Parses a map, and reads the tilesets and templates that it names, in XML or JSON. */
#pragma once

#include "shared/course/tiled/map_size.h"
#include "shared/platform/file_system.h"

#include <jansson.h>

typedef enum { MAP_FILE_TILESET, MAP_FILE_TEMPLATE } MapFileKind;

typedef struct {
    const char *folder; /* the map's; NULL if it has none, and so no other files */
    json_t *read;       /* an object: by each path, the file's contents or why it has none */
    size_t bytes;
    MapSize size;
} MapFiles;

/* Returns a new reference, or NULL. Every number in it is a real. */
json_t *map_files_parse(MapFiles *files, const char *text, size_t size, Error *error);

/* Returns the contents, which `files` owns, or NULL. `path` is from the map's folder, and so are
 * the paths in the result. It reads each file once, and only if it is a regular file with an
 * extension of its kind. The code ERROR_TOO_LARGE means that the map as a whole is past a limit. */
json_t *map_files_get(MapFiles *files, const char *path, MapFileKind kind, Error *error);

/* `path` as seen from `folder`, without needless "." and "..". It does not look at the disk. */
bool map_path_join(char out[PATH_SIZE], const char *folder, const char *path, Error *error);
