#include "shared/course/tiled/moving.h"

#include "shared/base/memory.h"
#include "shared/course/tiled/devices.h"
#include "shared/course/tiled/json.h"
#include "shared/course/tiled/map_limits.h"

#include <string.h>

static const double default_period = 4;
static const char *const guide_names[] = {"path", "pivot"};

/* Tiled saves an object property that names nothing as 0. */
static const json_t *reference_of(const json_t *object, const char *name)
{
    const json_t *value = tiled_property(object, name);
    return json_is_number(value) && json_number_value(value) != 0 ? value : NULL;
}

/* Returns false, with a spin of 0, if the property is there and is no number. */
static bool read_spin(const json_t *object, double *spin)
{
    double number = 0;
    const bool read = !json_is_boolean(tiled_property(object, "spin")) &&
                      tiled_property_number(object, "spin", &number, &(Error){0});
    *spin = read ? number : 0;
    return read;
}

bool tiled_object_moves(const json_t *object)
{
    double spin = 0;
    return reference_of(object, "path") || (read_spin(object, &spin) && spin != 0);
}

/* These are no errors, as a map from before there were moving parts may use the names otherwise. */
void tiled_moving_warn_of_types(const json_t *object, Warnings *warnings)
{
    const double id = tiled_number_in(object, "id");
    double spin = 0;
    if (!read_spin(object, &spin))
        warnings_add(warnings, "object %.0f: its \"spin\" is ignored: give it the type float", id);
    for (size_t i = 0; i < COUNT_OF(guide_names); i++) {
        const json_t *reference = tiled_property(object, guide_names[i]);
        if (reference && !json_is_number(reference))
            warnings_add(warnings, "object %.0f: its \"%s\" is ignored: give it the type object",
                         id, guide_names[i]);
    }
}

static void note_guides(TiledMoving *moving, const json_t *group, int depth)
{
    const json_t *objects = json_object_get(group, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_t *object = json_array_get(objects, i);
        for (size_t name = 0; name < COUNT_OF(guide_names) && tiled_object_moves(object); name++) {
            const json_t *reference = reference_of(object, guide_names[name]);
            if (reference && moving->guide_count < COUNT_OF(moving->guides))
                moving->guides[moving->guide_count++] = json_number_value(reference);
        }
    }
    const json_t *layers = json_object_get(group, "layers");
    for (size_t i = 0; depth < MAP_NESTING_MAX && i < json_array_size(layers); i++)
        note_guides(moving, json_array_get(layers, i), depth + 1);
}

void tiled_moving_begin(TiledMoving *moving, const json_t *map)
{
    note_guides(moving, map, 0);
}

bool tiled_moving_is_guide(const TiledMoving *moving, const json_t *object)
{
    for (size_t i = 0; i < moving->guide_count; i++)
        if (moving->guides[i] == tiled_number_in(object, "id"))
            return true;
    return false;
}

typedef struct {
    double id;
    Vec2 offset; /* in pixels, of the layers round what it found */
} Search;

static const json_t *find_in(const json_t *group, Search *search, int depth)
{
    const json_t *objects = json_object_get(group, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++)
        if (tiled_number_in(json_array_get(objects, i), "id") == search->id)
            return json_array_get(objects, i);
    const json_t *layers = json_object_get(group, "layers");
    for (size_t i = 0; depth < MAP_NESTING_MAX && i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        const json_t *found = find_in(layer, search, depth + 1);
        if (found) {
            search->offset.x += tiled_number_in(layer, "offsetx");
            search->offset.y += tiled_number_in(layer, "offsety");
            return found;
        }
    }
    return NULL;
}

/* The caller clears the outline. */
static bool read_guide(const json_t *reference, const char *name, const TiledFrame *own_frame,
                       Outline *outline, Error *error)
{
    Search search = {.id = json_number_value(reference)};
    const json_t *guide = find_in(own_frame->map, &search, 0);
    if (!guide)
        return error_set(error, "its \"%s\" names object %.0f, which is not in the map", name,
                         search.id);
    TiledFrame frame = *own_frame;
    frame.offset = search.offset;
    if (strcmp(name, "path") == 0 && !tiled_member(guide, "polyline") &&
        !tiled_member(guide, "polygon"))
        return error_set(error, "its path, object %.0f, must be a polyline or a polygon",
                         search.id);
    return outline_read(guide, &frame, outline, error) || error_within(error, "its %s", name);
}

static bool read_path(const json_t *object, const TiledFrame *frame, PartMotion *motion,
                      Error *error)
{
    const json_t *reference = reference_of(object, "path");
    if (!reference)
        return true;
    Outline outline = {0};
    const bool read = read_guide(reference, "path", frame, &outline, error) &&
                      (outline.count <= MOVING_PATH_MAX ||
                       error_set(error, "its path has %zu points, and the limit is %d",
                                 outline.count, MOVING_PATH_MAX));
    for (size_t i = 0; read && i < outline.count; i++)
        motion->path[motion->point_count++] = outline.points[i];
    motion->loops = outline.kind == OUTLINE_POLYGON;
    outline_clear(&outline);
    return read;
}

static bool read_pivot(const json_t *object, const TiledFrame *frame, PartMotion *motion,
                       Error *error)
{
    const json_t *reference = reference_of(object, "pivot");
    if (!reference)
        return true;
    Outline outline = {0};
    const bool read = read_guide(reference, "pivot", frame, &outline, error);
    if (read)
        motion->pivot = outline_centre(&outline);
    outline_clear(&outline);
    return read;
}

bool tiled_moving_read(TiledMoving *moving, const json_t *object, Role role, Vec2 centre,
                       const TiledFrame *frame, Warnings *warnings, Error *error)
{
    const double id = tiled_number_in(object, "id");
    PartMotion motion = {.period = default_period, .pivot = centre};
    read_spin(object, &motion.spin);
    if (!read_path(object, frame, &motion, error) || !read_pivot(object, frame, &motion, error) ||
        !tiled_property_number(object, "period", &motion.period, error) ||
        !tiled_property_number(object, "phase", &motion.phase, error) ||
        !moving_builder_add(&moving->builder, role, &motion, NO_CHANNEL, id, error))
        return false;
    if (role == ROLE_ANCHOR && motion.spin != 0 && !reference_of(object, "pivot"))
        warnings_add(warnings,
                     "object %.0f (anchor): it spins on the spot: give it a \"pivot\" to go round",
                     id);
    moving->objects[moving->builder.count - 1] = object;
    return true;
}

static bool add_piece(void *builder, const Vec2 *corners, size_t count, Error *error)
{
    return moving_builder_add_shape(builder, corners, count, error);
}

PieceSink tiled_moving_sink(TiledMoving *moving)
{
    return (PieceSink){add_piece, &moving->builder};
}

/* DEVICES_MAX, which no device has, for a name that is unknown. */
static int channel_of(const json_t *object, const DeviceBuilder *devices)
{
    char digits[CHANNEL_NAME_SIZE];
    const char *name = tiled_channel(object, digits);
    if (!name || !*name)
        return NO_CHANNEL;
    for (int i = 0; i < devices->count; i++)
        if (strcmp(devices->drafts[i].channel, name) == 0)
            return devices->drafts[i].channel_number;
    return DEVICES_MAX;
}

bool tiled_moving_finish(TiledMoving *moving, const DeviceBuilder *devices, Level *level,
                         Warnings *warnings, Error *error)
{
    for (int i = 0; i < moving->builder.count; i++)
        moving->builder.drafts[i].channel = channel_of(moving->objects[i], devices);
    if (!moving_builder_finish(&moving->builder, level, error))
        return false;
    moving_parts_warn(level, warnings);
    return true;
}
