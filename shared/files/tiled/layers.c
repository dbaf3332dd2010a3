#include "shared/files/tiled/layers.h"

#include "shared/base/memory.h"
#include "shared/files/layout_builder.h"
#include "shared/files/tiled.h"
#include "shared/files/tiled/hints.h"
#include "shared/files/tiled/json.h"
#include "shared/files/tiled/outline.h"

#include <string.h>

static const double point_trigger_radius = 1.5;

typedef struct {
    GeometryBuilder *builder;
    LayoutBuilder layout;
    Hints *hints;
    Vec2 start;
    bool has_start;
    size_t checkpoints, unordered_checkpoints;
} Import;

typedef struct {
    const json_t *json;
    Outline outline;
    Role role;
    PropKind prop;
    double id;
} Object;

/* What a class or a name can make of an object. */
typedef struct {
    const char *word;
    bool (*add)(Import *import, const Object *object, Error *error);
    Role role;
    PropKind prop;
} Part;

/* What a layer inherits from the groups around it. */
typedef struct {
    TiledFrame frame;
    const Part *part;
    int depth;
} Scope;

static bool add_area(Import *import, const Object *object, double order, Error *error)
{
    Outline outline = object->outline;
    if (outline.kind == OUTLINE_ROUND || outline.kind == OUTLINE_POLYLINE)
        return error_set(error, "ellipses, capsules and polylines are not supported in this role: "
                                "draw a rectangle or a convex polygon");
    if (!outline_is_convex(&outline))
        return error_set(error, "the polygon is not convex: draw it as several that are");
    if (outline.kind == OUTLINE_POINT && (ROLES_TRIGGER >> object->role & 1))
        outline = outline_octagon(outline.points[0], point_trigger_radius);
    return geometry_builder_add(import->builder, object->role, order, outline.points, outline.count,
                                error);
}

static bool add_shape(Import *import, const Object *object, Error *error)
{
    return add_area(import, object, 0, error);
}

static bool add_checkpoint(Import *import, const Object *object, Error *error)
{
    const json_t *property = tiled_property(object->json, "order");
    double order = 0;
    if (property && !tiled_property_number(property, "order", &order, error))
        return false;
    import->checkpoints++;
    import->unordered_checkpoints += !property;
    if (import->checkpoints > 1 && import->unordered_checkpoints > 0)
        return error_set(error,
                         "there are several checkpoints, and %s has no order: give each an "
                         "int property \"order\"",
                         property ? "an earlier one" : "this one");
    return add_area(import, object, order, error);
}

static bool add_anchor(Import *import, const Object *object, Error *error)
{
    const Vec2 centre = outline_centre(&object->outline);
    return geometry_builder_add(import->builder, ROLE_ANCHOR, 0, &centre, 1, error);
}

static bool add_start(Import *import, const Object *object, Error *error)
{
    if (import->has_start)
        return error_set(error, "it is a second start: keep only one");
    import->start = outline_centre(&object->outline);
    import->has_start = true;
    return true;
}

static bool add_prop(Import *import, const Object *object, Error *error)
{
    const Outline *outline = &object->outline;
    PropDraft prop = {object->prop, outline_centre(outline), 0, object->id};
    if (json_object_get(object->json, "polygon") || outline->kind == OUTLINE_POLYLINE)
        return error_set(error, "a prop is a circle: draw a point, an ellipse or a rectangle");
    if (outline->kind != OUTLINE_POINT)
        prop.radius = (vec_distance(outline->points[0], outline->points[1]) +
                       vec_distance(outline->points[1], outline->points[2])) /
                      4;
    return layout_builder_add_prop(&import->layout, prop, error);
}

static bool add_tie(Import *import, const Object *object, Error *error)
{
    const Outline *outline = &object->outline;
    if (outline->count != 2)
        return error_set(error, "a tie is a straight line: draw a polyline of two points");
    TieDraft tie = {{outline->points[0], outline->points[1]}, 0, object->id};
    const json_t *length = tiled_property(object->json, "length");
    return (!length || tiled_property_number(length, "length", &tie.length, error)) &&
           layout_builder_add_tie(&import->layout, tie, error);
}

static bool add_hint(Import *import, const Object *object, Error *error)
{
    return tiled_hint_read(object->json, object->outline.points, object->outline.count,
                           import->hints, error);
}

static const Part parts[] = {
    {"solid", add_shape, .role = ROLE_SOLID},
    {"slick", add_shape, .role = ROLE_SLICK},
    {"hazard", add_shape, .role = ROLE_HAZARD},
    {"finish", add_shape, .role = ROLE_FINISH},
    {"checkpoint", add_checkpoint, .role = ROLE_CHECKPOINT},
    {"anchor", add_anchor, .role = ROLE_ANCHOR},
    {"rock", add_prop, .prop = PROP_ROCK},
    {"balloon", add_prop, .prop = PROP_BALLOON},
    {"ball", add_prop, .prop = PROP_BALL},
    {.word = "tie", .add = add_tie},
    {.word = "start", .add = add_start},
    {.word = "hint", .add = add_hint},
};

/* NULL for scenery. */
static const Part *part_of(const json_t *owner, const Part *inherited)
{
    static const char *const members[] = {"class", "type", "name"};
    for (size_t member = 0; member < COUNT_OF(members); member++)
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            if (tiled_word_is(tiled_text(owner, members[member]), parts[i].word))
                return &parts[i];
    return inherited;
}

static bool read_object(Import *import, const json_t *json, const Scope *scope, Error *error)
{
    const Part *part = part_of(json, scope->part);
    if (!part || json_object_get(json, "text"))
        return true;
    const double id = json_number_value(json_object_get(json, "id"));
    Object object = {.json = json, .role = part->role, .prop = part->prop, .id = id};
    if (outline_read(json, &scope->frame, &object.outline, error) &&
        part->add(import, &object, error))
        return true;
    return error_within(error, "object %.0f (%s)", id, part->word);
}

static bool read_objects(Import *import, const json_t *layer, const Scope *scope, Error *error)
{
    const json_t *objects = json_object_get(layer, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++)
        if (!read_object(import, json_array_get(objects, i), scope, error))
            return false;
    return true;
}

static bool enter_layer(const json_t *layer, Scope *scope, Error *error)
{
    Vec2 offset;
    if (!tiled_number(layer, "offsetx", &offset.x, error) ||
        !tiled_number(layer, "offsety", &offset.y, error))
        return false;
    scope->frame.offset = vec_add(scope->frame.offset, offset);
    scope->part = part_of(layer, scope->part);
    scope->depth++;
    if (scope->part && strcmp(tiled_text(layer, "type"), "tilelayer") == 0)
        return error_set(error,
                         "tile layers cannot have a role (%s): draw the shapes in an object "
                         "layer, and give this one another name or class",
                         scope->part->word);
    return true;
}

static bool read_layers(Import *import, const json_t *group, const Scope *outer, Error *error)
{
    const json_t *layers = json_object_get(group, "layers");
    if (layers && outer->depth >= MAP_NESTING_MAX)
        return error_set(error, "layers can nest at most %d deep", MAP_NESTING_MAX);
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        Scope scope = *outer;
        if (!enter_layer(layer, &scope, error) || !read_objects(import, layer, &scope, error))
            return error_within(error, "layer \"%.60s\"", tiled_text(layer, "name"));
        if (!read_layers(import, layer, &scope, error))
            return false;
    }
    return true;
}

bool tiled_layers_read(const json_t *map, double tile_width, Level *level, Hints *hints,
                       Error *error)
{
    Import import = {.builder = geometry_builder_create(), .hints = hints};
    const Scope scope = {.frame.tile_width = tile_width};
    const bool read =
        read_layers(&import, map, &scope, error) &&
        (import.has_start || error_set(error, "no start: give one object the class \"start\"")) &&
        geometry_builder_finish(import.builder, import.start, &level->geometry, error) &&
        layout_builder_finish(&import.layout, &level->geometry, &level->layout, error);
    geometry_builder_destroy(import.builder);
    return read;
}
