#include "shared/course/tiled/map_watch.h"

#include "shared/course/tiled/document.h"
#include "shared/course/tiled/map_files.h"
#include "shared/course/tiled/map_limits.h"
#include "shared/platform/text_file.h"

#include <stdlib.h>
#include <string.h>

static MapWatch watch_files(const char *folder, json_t *files)
{
    MapWatch watch = {allocate(json_object_size(files) + 1, sizeof(FileWatch)),
                      allocate(json_object_size(files) + 1, sizeof(char *)), 0};
    for (void *at = json_object_iter(files); at; at = json_object_iter_next(files, at)) {
        char path[PATH_SIZE];
        if (!map_path_join(path, folder, json_object_iter_key(at), &(Error){0}))
            continue;
        char *kept = string_copy(path);
        watch.paths[watch.count] = kept;
        watch.files[watch.count++] = file_watch_start(kept);
    }
    return watch;
}

MapWatch map_watch_start(const char *path)
{
    struct stat facts;
    TextFile file;
    Error error;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) ||
        !text_file_read(path, MAP_MEBIBYTES_MAX, &file, &error))
        return (MapWatch){0};
    char folder[PATH_SIZE];
    fs_parent(folder, path);
    /* Even a map that is refused names files, and mending one of those may be the cure. */
    CourseDocument document;
    document_read(file.text, file.size, folder, &document, &(Warnings){0}, &error);
    const MapWatch watch = watch_files(folder, document.files);
    document_clear(&document);
    free(file.text);
    return watch;
}

bool map_watch_poll(MapWatch *watch, double now)
{
    bool saved = false;
    for (size_t i = 0; i < watch->count; i++)
        saved = file_watch_poll(&watch->files[i], now) || saved;
    return saved;
}

void map_watch_clear(MapWatch *watch)
{
    for (size_t i = 0; i < watch->count; i++)
        free(watch->paths[i]);
    free(watch->paths);
    free(watch->files);
    *watch = (MapWatch){0};
}
