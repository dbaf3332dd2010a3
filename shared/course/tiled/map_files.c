#include "shared/course/tiled/map_files.h"

#include "shared/course/tiled/json.h"
#include "shared/course/tiled/map_limits.h"
#include "shared/course/tiled/tmx.h"
#include "shared/platform/text_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const struct {
    const char *name, *xml, *json;
    const char *member; /* that every such file has */
} kinds[] = {
    [MAP_FILE_TILESET] = {"tileset", ".tsx", ".tsj", "tilewidth"},
    [MAP_FILE_TEMPLATE] = {"template", ".tx", ".tj", "object"},
};

static json_t *parse_json(const char *text, size_t size, Error *error)
{
    json_error_t problem;
    errno = 0;
    json_t *root = json_loadb(text, size, JSON_DECODE_INT_AS_REAL, &problem);
    if (root)
        return root;
    if (errno == ENOMEM) /* Jansson reports this as bad syntax, or not at all */
        error_set(error, "there is not enough memory to read it");
    else if (size == 0)
        error_set(error, "it is empty: save it again in Tiled");
    else if (json_error_code(&problem) == json_error_stack_overflow)
        error_set(error, "it nests too deeply: layers can nest at most %d deep", MAP_NESTING_MAX);
    else if (json_error_code(&problem) == json_error_invalid_utf8)
        error_set(error, "line %d is not UTF-8: save the file as UTF-8", problem.line);
    else
        error_set(error, "line %d is not JSON (%s): save it again in Tiled", problem.line,
                  problem.text);
    return NULL;
}

json_t *map_files_parse(MapFiles *files, const char *text, size_t size, Error *error)
{
    files->bytes += size;
    size_t first = 0;
    while (first < size && strchr(" \t\r\n", text[first]))
        first++;
    if (first < size && text[first] == '<')
        return tmx_parse(text, size, &files->size, error);
    return map_size_add_json(&files->size, text, size, error) ? parse_json(text, size, error)
                                                              : NULL;
}

bool map_path_join(char out[PATH_SIZE], const char *folder, const char *path, Error *error)
{
    char whole[PATH_SIZE];
    if (!fs_join(whole, *path == '/' ? "/" : folder, path, error))
        return false;
    const size_t root = whole[0] == '/';
    size_t length = root;
    size_t named = 0; /* folders at the end of `out`, which ".." can take back */
    out[0] = '/';
    char *rest = NULL;
    for (char *step = strtok_r(whole, "/", &rest); step; step = strtok_r(NULL, "/", &rest)) {
        const bool is_up = strcmp(step, "..") == 0;
        if (is_up && named > 0) {
            named--;
            while (length > root && out[--length] != '/') {
            }
        } else if (strcmp(step, ".") != 0) {
            if (length > root)
                out[length++] = '/';
            length = (size_t)(stpcpy(out + length, step) - out);
            named += !is_up;
        }
    }
    out[length] = '\0';
    return true;
}

/* Makes a path that is from `folder` one from the map's folder. */
static bool rebase(MapFiles *files, json_t *owner, const char *member, const char *folder,
                   Error *error)
{
    char path[PATH_SIZE];
    if (!*tiled_text(owner, member))
        return true;
    if (!map_path_join(path, folder, tiled_text(owner, member), error) ||
        !map_size_add(&files->size, (MapSize){.memory = strlen(path)}, error))
        return false;
    json_object_set_new(owner, member, json_string(path));
    return true;
}

static bool rebase_all(MapFiles *files, json_t *root, const char *path, Error *error)
{
    char folder[PATH_SIZE];
    fs_parent(folder, path);
    json_t *tiles = json_object_get(root, "tiles");
    bool done = rebase(files, root, "image", folder, error) &&
                rebase(files, json_object_get(root, "tileset"), "source", folder, error);
    for (size_t i = 0; done && i < json_array_size(tiles); i++)
        done = rebase(files, json_array_get(tiles, i), "image", folder, error);
    for (void *at = json_object_iter(tiles); done && at; at = json_object_iter_next(tiles, at))
        done = rebase(files, json_object_iter_value(at), "image", folder, error);
    return done;
}

static bool check_extension(const char *path, MapFileKind kind, Error *error)
{
    const char *dot = strrchr(path, '.');
    return (dot && (strcasecmp(dot, kinds[kind].xml) == 0 ||
                    strcasecmp(dot, kinds[kind].json) == 0 || strcasecmp(dot, ".json") == 0)) ||
           error_set(error, "a %s's name must end in %s, %s or .json", kinds[kind].name,
                     kinds[kind].xml, kinds[kind].json);
}

static bool read_text(const MapFiles *files, const char *path, TextFile *file, Error *error)
{
    char whole[PATH_SIZE];
    struct stat facts;
    if (!map_path_join(whole, files->folder, path, error))
        return false;
    if (stat(whole, &facts) != 0)
        return error_set(error, "cannot open it: %s", strerror(errno));
    if (!S_ISREG(facts.st_mode))
        return error_set(error, "it is not a regular file");
    if (files->bytes + (uint64_t)facts.st_size > (uint64_t)MAP_MEBIBYTES_MAX << 20)
        return error_set_code(error, ERROR_TOO_LARGE,
                              "with it, the map's files are larger than the limit of %d MiB",
                              MAP_MEBIBYTES_MAX);
    return text_file_read(whole, MAP_MEBIBYTES_MAX, file, error);
}

/* Returns the contents, or else a string that says why there are none. */
static json_t *read_file(MapFiles *files, const char *path, Error *error)
{
    TextFile file = {0};
    json_t *root = read_text(files, path, &file, error)
                       ? map_files_parse(files, file.text, file.size, error)
                       : NULL;
    free(file.text);
    if (root && rebase_all(files, root, path, error))
        return root;
    json_decref(root);
    return json_string(error->text);
}

static bool find_file(MapFiles *files, const char *path, MapFileKind kind, json_t **root,
                      Error *error)
{
    if (!files->folder)
        return error_set(error, "the map is not a file, so it has no folder to look in");
    if (!check_extension(path, kind, error))
        return false;
    if (!json_object_get(files->read, path)) {
        if (json_object_size(files->read) == MAP_FILES_MAX)
            return error_set_code(error, ERROR_TOO_LARGE,
                                  "a map can name at most %d tilesets and templates",
                                  MAP_FILES_MAX);
        error->code = ERROR_OTHER;
        json_object_set_new(files->read, path, read_file(files, path, error));
        if (error->code == ERROR_TOO_LARGE)
            return false;
    }
    *root = json_object_get(files->read, path);
    if (json_is_string(*root))
        return error_set(error, "%s", json_string_value(*root));
    return (json_object_get(*root, kinds[kind].member) && !json_object_get(*root, "layers")) ||
           error_set(error, "it is not a %s", kinds[kind].name);
}

json_t *map_files_get(MapFiles *files, const char *path, MapFileKind kind, Error *error)
{
    char clean[PATH_SIZE];
    json_t *root = NULL;
    if (map_path_join(clean, ".", path, error) && find_file(files, clean, kind, &root, error))
        return root;
    error_within(error, "the %s \"%.100s\"", kinds[kind].name, path);
    return NULL;
}
