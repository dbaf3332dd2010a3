#include "shared/course/tiled/layers.h"

#include "shared/base/memory.h"
#include "shared/base/suggest.h"
#include "shared/course/device_warnings.h"
#include "shared/course/layout_builder.h"
#include "shared/course/tiled/crane_check.h"
#include "shared/course/tiled/devices.h"
#include "shared/course/tiled/hints.h"
#include "shared/course/tiled/json.h"
#include "shared/course/tiled/look.h"
#include "shared/course/tiled/map_limits.h"
#include "shared/course/tiled/moving.h"
#include "shared/course/tiled/outline.h"
#include "shared/course/tiled/task.h"
#include "shared/course/tiled/tile_check.h"
#include "shared/course/tiled/tile_layer.h"

#include <stdlib.h>
#include <string.h>

static const double point_trigger_radius = 1.5;

typedef struct {
    GeometryBuilder *builder;
    LayoutBuilder layout;
    DeviceBuilder devices;
    TiledMoving moving;
    TiledTask *task;     /* NULL in a race */
    WarningList ignored; /* in a task, which has no scenery */
    size_t blocks;       /* that tile layers have added */
    Hints *hints;
    Look *look;
    Vec2 start;
    const json_t *start_source, *last_checkpoint; /* objects, or tile layers */
    size_t checkpoints, unordered_checkpoints, cells, scenery_cells;
    size_t tile_corners;
    Warnings *warnings;
    const json_t *last_doubted; /* so that a layer is warned of once */
} Import;

typedef struct {
    const json_t *json;
    Outline outline;
    Role role;
    PropKind prop;
    DeviceKind device;
    TaskPart task_part;
    double id;
} Object;

/* What a class or a name can make of an object. */
typedef struct Part {
    const char *word;
    bool (*add)(Import *import, const Object *object, Error *error);
    Role role;
    PropKind prop;
    DeviceKind device;
    TaskPart task_part;
    bool class_only; /* older maps may use the word as a name, which must keep its meaning */
} Part;

/* What a layer inherits from the groups around it. */
typedef struct {
    TiledFrame frame;
    const Part *parts; /* those of the map's game */
    size_t part_count;
    const Part *part;
    const json_t
        *doubted; /* the nearest layer with a misspelt role, unless one nearer has a role */
    int depth;
    bool tile_shapes;
} Scope;

typedef struct {
    GeometryBuilder *builder;
    Role role;
    double order;
} Area;

static bool add_piece(void *context, const Vec2 *corners, size_t count, Error *error)
{
    const Area *area = context;
    return geometry_builder_add(area->builder, area->role, area->order, corners, count, error);
}

static bool add_area(Import *import, const Object *object, double order, Error *error)
{
    Area area = {import->builder, object->role, order};
    const double point_radius = ROLES_TRIGGER >> object->role & 1 ? point_trigger_radius : 0;
    return outline_split(&object->outline, point_radius, &(PieceSink){add_piece, &area}, error);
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
    import->checkpoints += object->json != import->last_checkpoint;
    import->last_checkpoint = object->json;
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
    if (import->start_source)
        return error_set(error, "it is a second start: keep only one");
    import->start = outline_centre(&object->outline);
    import->start_source = object->json;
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

/* A switch has an anchor, so that every kit can hook it. */
static bool add_device(Import *import, const Object *object, Error *error)
{
    return tiled_device_read(object->json, object->device, &object->outline, &import->devices,
                             import->warnings, error) &&
           (object->device != DEVICE_SWITCH || add_anchor(import, object, error));
}

static bool add_to_task(Import *import, const Object *object, Error *error)
{
    return tiled_task_add(import->task, object->task_part, object->json, &object->outline, error);
}

static bool add_ship(Import *import, const Object *object, Error *error)
{
    return add_to_task(import, object, error) && add_shape(import, object, error);
}

static const Part race_parts[] = {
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
    {"plate", add_device, .device = DEVICE_PLATE, .class_only = true},
    {"door", add_device, .device = DEVICE_DOOR, .class_only = true},
    {"crumble", add_device, .device = DEVICE_CRUMBLE, .class_only = true},
    {"spring", add_device, .device = DEVICE_SPRING, .class_only = true},
    {"booster", add_device, .device = DEVICE_BOOSTER, .class_only = true},
    {"wind", add_device, .device = DEVICE_WIND, .class_only = true},
    {"switch", add_device, .device = DEVICE_SWITCH, .class_only = true},
    {"portal", add_device, .device = DEVICE_PORTAL, .class_only = true},
    {"zone", add_device, .device = DEVICE_ZONE, .class_only = true},
};

/* The first is a race's too. */
static const Part task_parts[] = {
    {"solid", add_shape, .role = ROLE_SHORE},
    {"boom", add_to_task, .task_part = TASK_BOOM, .class_only = true},
    {"box", add_to_task, .task_part = TASK_BOX, .class_only = true},
    {"cell", add_to_task, .task_part = TASK_CELL, .class_only = true},
    {"ship", add_ship, ROLE_ABOARD, .task_part = TASK_SHIP, .class_only = true},
    {"keep_out", add_shape, ROLE_KEEP_OUT, .class_only = true},
};

const char *tiled_role_word(size_t index)
{
    if (index < COUNT_OF(race_parts))
        return race_parts[index].word;
    index -= COUNT_OF(race_parts) - 1;
    return index < COUNT_OF(task_parts) ? task_parts[index].word : NULL;
}

static const char *const labels[] = {"class", "type", "name"};

static bool can_name(const char *label, const Part *part)
{
    return !part->class_only || strcmp(label, "name") != 0;
}

/* NULL for scenery. */
static const Part *part_of(const Scope *scope, const json_t *owner, const Part *inherited)
{
    const Part *parts = scope->parts;
    for (size_t label = 0; label < COUNT_OF(labels); label++)
        for (size_t i = 0; i < scope->part_count; i++)
            if (tiled_word_is(tiled_text(owner, labels[label]), parts[i].word) &&
                can_name(labels[label], &parts[i]))
                return &parts[i];
    return inherited;
}

static const char *word_of(const Part *part)
{
    return part ? part->word : NULL;
}

/* What its tile's class makes of an object that has no class of its own. */
static const Part *part_by_tile(const json_t *object, const Scope *scope)
{
    uint32_t gid = 0;
    if (*tiled_class(object) || !tiled_tile(json_object_get(object, "gid"), &gid) || gid == 0)
        return NULL;
    return part_of(scope, tile_find(scope->frame.map, gid).json, NULL);
}

static const Part *part_of_object(const json_t *object, const Scope *scope)
{
    const Part *part = part_by_tile(object, scope);
    return part ? part : part_of(scope, object, scope->part);
}

static bool is_shaped(const json_t *object, const Scope *scope)
{
    return scope->tile_shapes || part_by_tile(object, scope);
}

/* These are one letter from a role, but are likely names for scenery. */
static bool is_ordinary_word(const char *typed)
{
    static const char *const words[] = {"star",   "stars",  "stare",  "stark", "stat",   "smart",
                                        "tart",   "stick",  "slice",  "slack", "click",  "flick",
                                        "sick",   "sold",   "place",  "plane", "slate",  "sprig",
                                        "sprint", "string", "stitch", "witch", "mortal", "rooster"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (tiled_word_is(typed, words[i]))
            return true;
    return false;
}

/* A label as it reads: without wide or invisible letters, and without punctuation around it. */
static FoldedName bare_label(const char *typed)
{
    static const char marks[] = " .,;:'\"";
    const char *beyond_ascii = typed;
    while (*beyond_ascii >= ' ' && *beyond_ascii <= '~')
        beyond_ascii++;
    FoldedName bare = {0};
    if (*beyond_ascii)
        bare = name_fold(typed);
    else
        memcpy(bare.text, typed, strnlen(typed, NAME_SIZE));
    const char *first = bare.text + strspn(bare.text, marks);
    size_t size = strlen(first);
    while (size > 0 && strchr(marks, first[size - 1]))
        size--;
    memmove(bare.text, first, size);
    bare.text[size] = '\0';
    return bare;
}

typedef struct {
    const char *typed;
    const Part *meant; /* NULL unless it looks like a typo */
} Slip;

static Slip slip_of(const Scope *scope, const json_t *owner)
{
    const Part *parts = scope->parts;
    for (size_t label = 0; label < COUNT_OF(labels); label++) {
        const char *typed = tiled_text(owner, labels[label]);
        if (!*typed)
            continue;
        const FoldedName bare = bare_label(typed);
        for (size_t i = 0; i < scope->part_count; i++) {
            if (!can_name(labels[label], &parts[i]))
                continue;
            if (tiled_word_is(typed, parts[i].word))
                return (Slip){0};
            if (suggest_matches(bare.text, parts[i].word) ||
                (suggest_is_near(bare.text, parts[i].word) && !is_ordinary_word(bare.text)))
                return (Slip){typed, &parts[i]};
        }
    }
    return (Slip){0};
}

/* Warns if `part`, which `owner` ends up with, is not the one that it seems to ask for. */
static void doubt(Import *import, const Scope *scope, const json_t *owner, const char *kind,
                  const Part *part)
{
    const Slip slip = slip_of(scope, owner);
    if (slip.meant && slip.meant != part)
        warnings_add(import->warnings, "%s %.0f: \"%.60s\" is not a role: did you mean \"%s\"?",
                     kind, json_number_value(json_object_get(owner, "id")), slip.typed,
                     slip.meant->word);
}

/* Likewise for a tile's class. */
static void doubt_tile(Import *import, const Scope *scope, const Tile *tile, const Part *part)
{
    const Slip slip = slip_of(scope, tile->json);
    if (slip.meant && slip.meant != part)
        warnings_add(
            import->warnings,
            "tile %u of the tileset \"%.60s\": \"%.60s\" is not a role: did you mean \"%s\"?",
            tile->id, tiled_text(tile->tileset, "name"), slip.typed, slip.meant->word);
}

/* For content that takes its role from its layers. */
static void doubt_layer(Import *import, const Scope *scope)
{
    if (scope->doubted && scope->doubted != import->last_doubted) {
        doubt(import, scope, scope->doubted, "layer", scope->part);
        import->last_doubted = scope->doubted;
    }
}

static void doubt_object(Import *import, const json_t *json, const Scope *scope)
{
    const Part *part = part_of_object(json, scope);
    doubt(import, scope, json, "object", part);
    if (!part_of(scope, json, NULL))
        doubt_layer(import, scope);
    uint32_t gid = 0;
    if (tiled_tile(json_object_get(json, "gid"), &gid) && gid != 0) {
        const Tile tile = tile_find(scope->frame.map, gid);
        if (!*tiled_class(json))
            doubt_tile(import, scope, &tile, part);
        tile_check(&tile, (TileUse){word_of(part), .is_shaped = is_shaped(json, scope)},
                   scope->frame.tile, import->warnings);
    }
    if ((!part || part->add != add_device) && !tiled_object_moves(json) &&
        tiled_property(json, "channel"))
        warnings_add(import->warnings,
                     "object %.0f has a channel, but its class is not \"plate\" or \"door\": a "
                     "name is not enough for these",
                     json_number_value(json_object_get(json, "id")));
    if (!part && tiled_member(json, "template"))
        warnings_add(import->warnings, "object %.0f is ignored: %s",
                     json_number_value(json_object_get(json, "id")), tiled_text(json, "fault"));
}

static bool can_move(const Part *part)
{
    return part &&
           (part->add == add_anchor || (part->add == add_shape && part->role != ROLE_FINISH));
}

static bool add_moving(Import *import, const Object *object, const TiledFrame *frame, Error *error)
{
    const Vec2 centre = outline_centre(&object->outline);
    const PieceSink sink = tiled_moving_sink(&import->moving);
    if (!tiled_moving_read(&import->moving, object->json, object->role, centre, frame,
                           import->warnings, error))
        return false;
    if (object->role == ROLE_ANCHOR)
        return moving_builder_add_shape(&import->moving.builder, &centre, 1, error);
    return outline_split(&object->outline, object->role == ROLE_HAZARD ? point_trigger_radius : 0,
                         &sink, error);
}

static bool read_object(Import *import, const json_t *json, const Scope *scope, Error *error)
{
    const Part *part = tiled_moving_is_guide(&import->moving, json) ? part_of(scope, json, NULL)
                                                                    : part_of_object(json, scope);
    if (json_object_get(json, "text"))
        return true;
    if (!part && import->task)
        crane_check_list_object(&import->ignored, json);
    if (!part)
        return true;
    const double id = json_number_value(json_object_get(json, "id"));
    Object object = {.json = json,
                     .role = part->role,
                     .prop = part->prop,
                     .device = part->device,
                     .task_part = part->task_part,
                     .id = id};
    if (import->task && tiled_object_moves(json))
        warnings_add(import->warnings,
                     "object %.0f (%s) has a path or a spin, which a task ignores", id, part->word);
    const bool moves = !import->task && tiled_object_moves(json);
    if (moves && !can_move(part))
        warnings_add(import->warnings,
                     "object %.0f (%s) stays still: only a solid, slick, hazard or anchor can move",
                     id, part->word);
    const bool added = (is_shaped(json, scope)
                            ? outline_of_tile_object(json, &scope->frame, &object.outline, error)
                            : outline_read(json, &scope->frame, &object.outline, error)) &&
                       (moves && can_move(part) ? add_moving(import, &object, &scope->frame, error)
                                                : part->add(import, &object, error));
    if (added)
        tiled_material_read(json, &object.outline, import->look, import->warnings);
    outline_clear(&object.outline);
    return added || error_within(error, "object %.0f (%s)", id, part->word);
}

static bool read_objects(Import *import, const json_t *layer, const Scope *scope, Error *error)
{
    const json_t *objects = json_object_get(layer, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_t *object = json_array_get(objects, i);
        doubt_object(import, object, scope);
        if (!read_object(import, object, scope, error))
            return false;
    }
    return true;
}

typedef struct {
    Import *import;
    const json_t *layer;
    const Scope *scope;
} TileLayer;

/* Without `tile_shapes`, a layer's role makes a full block of every cell, as it always has. */
static CellUse use_of_cell(void *context, uint32_t gid)
{
    const TileLayer *tiles = context;
    const Scope *scope = tiles->scope;
    const Tile tile = tile_find(scope->frame.map, gid);
    const Part *own = part_of(scope, tile.json, NULL);
    const bool shaped = scope->tile_shapes || !scope->part;
    const Part *part = shaped && own ? own : scope->part;
    if (shaped)
        doubt_tile(tiles->import, scope, &tile, part);
    tile_check(&tile, (TileUse){word_of(part), word_of(own), true, shaped}, scope->frame.tile,
               tiles->import->warnings);
    if (!part)
        return (CellUse){0};
    const bool has_properties = shaped && own && own->add != add_shape && own->add != add_start &&
                                tiled_member(tile.json, "properties");
    return (CellUse){part, has_properties ? tile.json : tiles->layer, shaped,
                     part->add == add_shape || part->add == add_checkpoint ||
                         part->add == add_device || part->add == add_ship};
}

static bool add_cells(void *context, CellUse use, const Outline *outline, Error *error)
{
    const Part *part = use.part;
    const Object object = {.json = use.owner,
                           .outline = *outline,
                           .role = part->role,
                           .prop = part->prop,
                           .device = part->device,
                           .task_part = part->task_part};
    Import *import = ((TileLayer *)context)->import;
    import->blocks++;
    return part->add(import, &object, error) || error_within(error, "%s", part->word);
}

static bool read_tiles(Import *import, const json_t *layer, const Scope *scope, Error *error)
{
    if (strcmp(tiled_text(layer, "type"), "tilelayer") != 0)
        return true;
    doubt_layer(import, scope);
    if (!scope->part && json_array_size(json_object_get(scope->frame.map, "tilesets")) == 0)
        return true;
    const CellSink sink = {use_of_cell, add_cells, &(TileLayer){import, layer, scope}};
    const TilesOutcome outcome = tile_layer_read(
        layer, &scope->frame, &sink, scope->part ? &import->cells : &import->scenery_cells, error);
    if (outcome != TILES_UNDECODED || scope->part)
        return outcome == TILES_READ;
    warnings_add(import->warnings,
                 "layer \"%.60s\" is too large or damaged to be searched for tiles with a class",
                 tiled_text(layer, "name"));
    return true;
}

static bool has_tile_shapes(const json_t *owner, bool inherited)
{
    const json_t *property = tiled_property(owner, "tile_shapes");
    if (json_is_string(property))
        return !tiled_word_is(json_string_value(property), "false") &&
               !tiled_word_is(json_string_value(property), "0");
    return property ? json_is_true(property) || json_number_value(property) != 0 : inherited;
}

static bool enter_layer(const json_t *layer, Scope *scope, Error *error)
{
    Vec2 offset;
    if (!tiled_number(layer, "offsetx", &offset.x, error) ||
        !tiled_number(layer, "offsety", &offset.y, error))
        return false;
    scope->frame.offset = vec_add(scope->frame.offset, offset);
    scope->part = part_of(scope, layer, scope->part);
    scope->tile_shapes = has_tile_shapes(layer, scope->tile_shapes);
    scope->depth++;
    if (slip_of(scope, layer).meant)
        scope->doubted = layer;
    else if (part_of(scope, layer, NULL))
        scope->doubted = NULL;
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
        const size_t blocks = import->blocks;
        if (!enter_layer(layer, &scope, error) || !read_objects(import, layer, &scope, error) ||
            !read_tiles(import, layer, &scope, error))
            return error_within(error, "layer \"%.60s\"", tiled_text(layer, "name"));
        if (import->task && import->blocks == blocks && !crane_check_is_blank(layer))
            warning_list_add(&import->ignored, "the tile layer \"%.40s\"",
                             tiled_text(layer, "name"));
        if (!read_layers(import, layer, &scope, error))
            return false;
    }
    return true;
}

static bool check_start(const Import *import, const Geometry *geometry, Error *error)
{
    const json_t *source = import->start_source;
    return geometry_is_clear(geometry, ROLES_BLOCKING, geometry->start, 0) ||
           error_set(error, "%s %.0f (start): it is inside a solid: move it into the open",
                     strcmp(tiled_text(source, "type"), "tilelayer") == 0 ? "layer" : "object",
                     json_number_value(json_object_get(source, "id")));
}

static bool refuse_without_start(const json_t *map, Error *error)
{
    if (tiled_layers_draw_task(map))
        return error_set(error, "no start, but a box: if this is a crane's task, give the map the "
                                "string property \"kit\", set to \"crane\"");
    return error_set(error, "no start: give one object the class \"start\"");
}

bool tiled_layers_read(const json_t *map, Vec2 tile, Course *course, Error *error)
{
    Level *level = &course->level;
    Warnings *warnings = &course->warnings;
    Import import = {.builder = geometry_builder_create(),
                     .warnings = warnings,
                     .hints = &course->hints,
                     .look = &course->look};
    const Scope scope = {.frame = {.map = map, .tile = tile, .tile_corners = &import.tile_corners},
                         .parts = race_parts,
                         .part_count = COUNT_OF(race_parts),
                         .tile_shapes = has_tile_shapes(map, false)};
    tiled_moving_begin(&import.moving, map);
    const bool read =
        read_layers(&import, map, &scope, error) &&
        (import.start_source || refuse_without_start(map, error)) &&
        geometry_builder_finish(import.builder, import.start, &level->geometry, error) &&
        check_start(&import, &level->geometry, error) &&
        layout_builder_finish(&import.layout, &level->geometry, &level->layout, error) &&
        device_builder_finish(&import.devices, level, error) &&
        tiled_moving_finish(&import.moving, &import.devices, level, warnings, error);
    if (read)
        devices_warn(&import.devices, level, warnings);
    device_builder_clear(&import.devices);
    moving_builder_clear(&import.moving.builder);
    geometry_builder_destroy(import.builder);
    return read;
}

static Scope task_scope(TiledFrame frame)
{
    return (Scope){.frame = frame,
                   .parts = task_parts,
                   .part_count = COUNT_OF(task_parts),
                   .tile_shapes = has_tile_shapes(frame.map, false)};
}

static bool has_box(const json_t *group, const Scope *outer)
{
    const json_t *layers = json_object_get(group, "layers");
    for (size_t i = 0; outer->depth < MAP_NESTING_MAX && i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        Scope scope = *outer;
        scope.part = part_of(outer, layer, outer->part);
        scope.depth++;
        const json_t *objects = json_object_get(layer, "objects");
        for (size_t k = 0; k < json_array_size(objects); k++) {
            const Part *part = part_of_object(json_array_get(objects, k), &scope);
            if (part && part->task_part == TASK_BOX)
                return true;
        }
        if (has_box(layer, &scope))
            return true;
    }
    return false;
}

bool tiled_layers_draw_task(const json_t *map)
{
    const Scope scope = task_scope((TiledFrame){.map = map});
    return has_box(map, &scope);
}

bool tiled_layers_read_task(const json_t *map, Vec2 tile, Course *course, Error *error)
{
    TiledTask task = tiled_task_begin();
    Import import = {
        .builder = geometry_builder_create(),
        .task = &task,
        .ignored = {&course->warnings,
                    .lead =
                        "these are no boom, box, cell, solid, ship or keep_out, and are ignored"},
        .warnings = &course->warnings,
        .look = &course->look};
    const Scope scope =
        task_scope((TiledFrame){.map = map, .tile = tile, .tile_corners = &import.tile_corners});
    const bool read =
        read_layers(&import, map, &scope, error) &&
        geometry_builder_finish(import.builder, (Vec2){0, 0}, &course->level.geometry, error);
    warning_list_flush(&import.ignored);
    geometry_builder_destroy(import.builder);
    return read && tiled_task_finish(&task, map, course, error);
}
