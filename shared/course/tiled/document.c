#include "shared/course/tiled/document.h"

#include "shared/course/tiled/json.h"
#include "shared/course/tiled/map_files.h"
#include "shared/course/tiled/tile_object.h"

#include <string.h>

enum {
    UNKNOWN_TILE_COUNT = 1 << 20, /* assumed of a tileset that could not be read */
    MEMBER_BYTES = 96,            /* that Jansson takes to share a value with another object */
};

typedef struct {
    json_t *map;
    MapFiles files;
    json_t *first_gids; /* an object: of each external tileset, by its path */
    Warnings *warnings;
} Resolver;

/* Shared values count each time, since each is read again. */
static bool count_shared(Resolver *resolver, size_t values, Error *error)
{
    return map_size_add(&resolver->files.size,
                        (MapSize){.values = values, .memory = (uint64_t)values * MEMBER_BYTES},
                        error);
}

static bool embed_tileset(Resolver *resolver, json_t *entry, Error *error)
{
    char path[PATH_SIZE];
    if (!*tiled_text(entry, "source"))
        return true;
    if (map_path_join(path, ".", tiled_text(entry, "source"), error))
        json_object_set_new(resolver->first_gids, path,
                            json_real(tiled_number_in(entry, "firstgid")));
    json_t *tileset =
        map_files_get(&resolver->files, tiled_text(entry, "source"), MAP_FILE_TILESET, error);
    if (!tileset && error->code == ERROR_TOO_LARGE)
        return false;
    if (!tileset) {
        warnings_add(resolver->warnings, "%s; its tiles have no picture, class or shape",
                     error->text);
        return true;
    }
    if (!count_shared(resolver, json_object_size(tileset), error))
        return false;
    json_object_update_missing(entry, tileset);
    json_object_del(entry, "source");
    return true;
}

static double next_first_gid(const json_t *tilesets)
{
    const json_t *last = json_array_get(tilesets, json_array_size(tilesets) - 1);
    const json_t *tiles = json_object_get(last, "tiles");
    const double listed =
        tiled_number_in(json_array_get(tiles, json_array_size(tiles) - 1), "id") + 1;
    const double count =
        tiled_member(last, "tilecount") ? tiled_number_in(last, "tilecount") : UNKNOWN_TILE_COUNT;
    return last ? tiled_number_in(last, "firstgid") + max_real(count, listed) : 1;
}

/* A template numbers its tile in its own way. Its tileset is added to the map if need be. */
static bool renumber_tile(Resolver *resolver, json_t *object, const json_t *tileset, Error *error)
{
    const char *path = tiled_text(tileset, "source");
    if (!*path || !json_is_number(json_object_get(object, "gid")))
        return true;
    if (!json_object_get(resolver->first_gids, path)) {
        if (!json_is_array(json_object_get(resolver->map, "tilesets")))
            json_object_set_new(resolver->map, "tilesets", json_array());
        json_t *tilesets = json_object_get(resolver->map, "tilesets");
        json_t *entry = json_pack("{sfss}", "firstgid", next_first_gid(tilesets), "source", path);
        if (json_array_append_new(tilesets, entry) == 0 && !embed_tileset(resolver, entry, error))
            return false;
    }
    json_object_set_new(object, "gid",
                        json_real(tiled_number_in(object, "gid") -
                                  tiled_number_in(tileset, "firstgid") +
                                  tiled_number_in(resolver->first_gids, path)));
    return true;
}

/* The object's own come first, and so hide those of the same name. */
static bool inherit_properties(Resolver *resolver, json_t *object, const json_t *from, Error *error)
{
    json_t *inherited = json_object_get(from, "properties");
    json_t *own = json_object_get(object, "properties");
    if (!count_shared(resolver, json_array_size(inherited) + json_object_size(inherited), error))
        return false;
    if (json_is_array(own))
        json_array_extend(own, inherited);
    else if (own)
        json_object_update_missing(own, inherited);
    else if (inherited)
        json_object_set_new(object, "properties", json_copy(inherited));
    return true;
}

static bool is_shape(const char *member)
{
    static const char *const shapes[] = {"polygon", "polyline", "ellipse", "capsule", "point"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (strcmp(member, shapes[i]) == 0)
            return true;
    return false;
}

/* As in Tiled, an empty name, class or size overrides nothing. */
static void drop_empty_overrides(json_t *object)
{
    static const char *const labels[] = {"name", "type", "class"};
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (!*tiled_text(object, labels[i]))
            json_object_del(object, labels[i]);
    if (tiled_number_in(object, "width") <= 0 || tiled_number_in(object, "height") <= 0) {
        json_object_del(object, "width");
        json_object_del(object, "height");
    }
}

static void inherit_members(json_t *object, json_t *base)
{
    drop_empty_overrides(object);
    const bool has_class = *tiled_class(object);
    bool has_shape = false;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        has_shape = has_shape || is_shape(json_object_iter_key(at));
    for (void *at = json_object_iter(base); at; at = json_object_iter_next(base, at)) {
        const char *member = json_object_iter_key(at);
        const bool is_class = strcmp(member, "class") == 0 || strcmp(member, "type") == 0;
        if (!json_object_get(object, member) && strcmp(member, "properties") != 0 &&
            !(has_class && is_class) && !(has_shape && is_shape(member)))
            json_object_set(object, member, json_object_iter_value(at));
    }
}

static bool apply_template(Resolver *resolver, json_t *object, Error *error)
{
    if (!tiled_member(object, "template"))
        return true;
    const json_t *template =
        map_files_get(&resolver->files, tiled_text(object, "template"), MAP_FILE_TEMPLATE, error);
    if (!template) {
        json_object_set_new(object, "fault", json_string(error->text));
        return error->code != ERROR_TOO_LARGE && count_shared(resolver, 4, error);
    }
    json_t *base = json_object_get(template, "object");
    const bool has_tile = tiled_member(object, "gid");
    if (!count_shared(resolver,
                      json_object_size(base) + json_array_size(json_object_get(base, "polygon")) +
                          json_array_size(json_object_get(base, "polyline")),
                      error))
        return false;
    inherit_members(object, base);
    json_object_del(object, "template");
    return inherit_properties(resolver, object, base, error) &&
           (has_tile ||
            renumber_tile(resolver, object, json_object_get(template, "tileset"), error));
}

/* An object that takes its class from its tile takes the tile's properties with it. */
static bool apply_tile(Resolver *resolver, json_t *object, Error *error)
{
    uint32_t gid = 0;
    if (*tiled_class(object) || !tiled_tile(json_object_get(object, "gid"), &gid))
        return true;
    const json_t *tile = tile_find(resolver->map, gid).json;
    return !*tiled_class(tile) || inherit_properties(resolver, object, tile, error);
}

/* The parsers limit how deep this goes. */
static bool resolve_layers(Resolver *resolver, const json_t *group, Error *error)
{
    const json_t *objects = json_object_get(group, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++)
        if (!apply_template(resolver, json_array_get(objects, i), error) ||
            !apply_tile(resolver, json_array_get(objects, i), error))
            return false;
    const json_t *layers = json_object_get(group, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++)
        if (!resolve_layers(resolver, json_array_get(layers, i), error))
            return false;
    return true;
}

static bool resolve(Resolver *resolver, Error *error)
{
    const json_t *tilesets = json_object_get(resolver->map, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++)
        if (!embed_tileset(resolver, json_array_get(tilesets, i), error))
            return false;
    return resolve_layers(resolver, resolver->map, error);
}

bool document_read(const char *text, size_t size, const char *folder, CourseDocument *document,
                   Warnings *warnings, Error *error)
{
    Resolver resolver = {.files = {.folder = folder, .read = json_object()},
                         .first_gids = json_object(),
                         .warnings = warnings};
    resolver.map = map_files_parse(&resolver.files, text, size, error);
    const bool read = resolver.map && resolve(&resolver, error);
    json_decref(resolver.first_gids);
    *document = (CourseDocument){resolver.map, resolver.files.read};
    return read;
}

void document_clear(CourseDocument *document)
{
    json_decref(document->map);
    json_decref(document->files);
    *document = (CourseDocument){0};
}
