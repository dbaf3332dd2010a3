#include "shared/course/tiled/layers.h"

#include "shared/course/tiled/crane_ignored.h"
#include "shared/course/tiled/json.h"
#include "shared/course/tiled/level_draft.h"
#include "shared/course/tiled/look.h"
#include "shared/course/tiled/map_limits.h"
#include "shared/course/tiled/role_warnings.h"
#include "shared/course/tiled/tile_check.h"
#include "shared/course/tiled/tile_layer.h"

#include <string.h>

typedef struct {
    LevelDraft draft;
    Warnings *warnings;
    RoleWarner warner;
    WarningList ignored; /* in a task, which has no scenery */
    size_t blocks;       /* that tile layers have added */
    size_t cells, scenery_cells, tile_corners;
} Walk;

static bool can_move(const TiledPart *part)
{
    return part &&
           (part->kind == PART_ANCHOR || (part->kind == PART_SHAPE && part->role != ROLE_FINISH));
}

static bool read_object(Walk *walk, const json_t *json, const LayerScope *scope, Error *error)
{
    const TiledPart *part = tiled_moving_is_guide(&walk->draft.moving, json)
                                ? tiled_part_of(scope, json, NULL)
                                : tiled_part_of_object(json, scope);
    if (json_object_get(json, "text"))
        return true;
    if (!part && walk->draft.task)
        crane_ignored_add_object(&walk->ignored, json);
    if (!part)
        return true;
    const double id = tiled_number_in(json, "id");
    DraftObject object = {json, part, .id = id};
    if (walk->draft.task && tiled_object_moves(json))
        warnings_add(walk->warnings, "object %.0f (%s) has a path or a spin, which a task ignores",
                     id, part->word);
    const bool moves = !walk->draft.task && tiled_object_moves(json);
    if (!walk->draft.task && can_move(part))
        tiled_moving_warn_of_types(json, walk->warnings);
    if (moves && !can_move(part))
        warnings_add(walk->warnings,
                     "object %.0f (%s) stays still: only a solid, slick, hazard or anchor can move",
                     id, part->word);
    const bool added = (tiled_object_is_shaped(json, scope)
                            ? outline_of_tile_object(json, &scope->frame, &object.outline, error)
                            : outline_read(json, &scope->frame, &object.outline, error)) &&
                       (moves && can_move(part)
                            ? level_draft_add_moving(&walk->draft, &object, &scope->frame, error)
                            : level_draft_add(&walk->draft, &object, error));
    if (added)
        tiled_material_read(json, &object.outline, &walk->draft.course->look, walk->warnings);
    outline_clear(&object.outline);
    return added || error_within(error, "object %.0f (%s)", id, part->word);
}

static bool read_objects(Walk *walk, const json_t *layer, const LayerScope *scope, Error *error)
{
    const json_t *objects = json_object_get(layer, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_t *object = json_array_get(objects, i);
        role_warnings_check_object(&walk->warner, object, scope);
        if (!read_object(walk, object, scope, error))
            return false;
    }
    return true;
}

typedef struct {
    Walk *walk;
    const json_t *layer;
    const LayerScope *scope;
} TileLayer;

/* Without `tile_shapes`, a layer's role makes a full block of every cell, as it always has. */
static CellUse use_of_cell(void *context, uint32_t gid)
{
    const TileLayer *tiles = context;
    const LayerScope *scope = tiles->scope;
    const Tile tile = tile_find(scope->frame.map, gid);
    const TiledPart *own = tiled_part_of(scope, tile.json, NULL);
    const bool shaped = scope->tile_shapes || !scope->part;
    const TiledPart *part = shaped && own ? own : scope->part;
    if (shaped)
        role_warnings_check_tile(&tiles->walk->warner, scope, &tile, part);
    tile_check(&tile, (TileUse){tiled_part_word(part), tiled_part_word(own), true, shaped},
               scope->frame.tile, tiles->walk->warnings);
    if (!part)
        return (CellUse){0};
    const bool has_properties = shaped && own && own->kind != PART_SHAPE &&
                                own->kind != PART_START && tiled_member(tile.json, "properties");
    return (CellUse){part, has_properties ? tile.json : tiles->layer, shaped,
                     part->kind == PART_SHAPE || part->kind == PART_CHECKPOINT ||
                         part->kind == PART_DEVICE || part->kind == PART_SHIP};
}

static bool add_cells(void *context, CellUse use, const Outline *outline, Error *error)
{
    const TiledPart *part = use.part;
    const DraftObject object = {use.owner, part, .outline = *outline};
    Walk *walk = ((TileLayer *)context)->walk;
    walk->blocks++;
    return level_draft_add(&walk->draft, &object, error) || error_within(error, "%s", part->word);
}

static bool read_tiles(Walk *walk, const json_t *layer, const LayerScope *scope, Error *error)
{
    if (strcmp(tiled_text(layer, "type"), "tilelayer") != 0)
        return true;
    role_warnings_check_layer(&walk->warner, scope);
    if (!scope->part && json_array_size(json_object_get(scope->frame.map, "tilesets")) == 0)
        return true;
    const CellSink sink = {use_of_cell, add_cells, &(TileLayer){walk, layer, scope}};
    const TilesOutcome outcome = tile_layer_read(
        layer, &scope->frame, &sink, scope->part ? &walk->cells : &walk->scenery_cells, error);
    if (outcome != TILES_UNDECODED || scope->part)
        return outcome == TILES_READ;
    warnings_add(walk->warnings,
                 "layer \"%.60s\" is too large or damaged to be searched for tiles with a class",
                 tiled_text(layer, "name"));
    return true;
}

static bool enter_layer(const json_t *layer, LayerScope *scope, Error *error)
{
    Vec2 offset;
    if (!tiled_number(layer, "offsetx", &offset.x, error) ||
        !tiled_number(layer, "offsety", &offset.y, error))
        return false;
    scope->frame.offset = vec_add(scope->frame.offset, offset);
    tiled_scope_enter(scope, layer);
    role_warnings_enter(scope, layer);
    return true;
}

static bool read_layers(Walk *walk, const json_t *group, const LayerScope *outer, Error *error)
{
    const json_t *layers = json_object_get(group, "layers");
    if (layers && outer->depth >= MAP_NESTING_MAX)
        return error_set(error, "layers can nest at most %d deep", MAP_NESTING_MAX);
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        LayerScope scope = *outer;
        const size_t blocks = walk->blocks;
        if (!enter_layer(layer, &scope, error) || !read_objects(walk, layer, &scope, error) ||
            !read_tiles(walk, layer, &scope, error))
            return error_within(error, "layer \"%.60s\"", tiled_text(layer, "name"));
        if (walk->draft.task && walk->blocks == blocks)
            crane_ignored_add_tiles(&walk->ignored, layer);
        if (!read_layers(walk, layer, &scope, error))
            return false;
    }
    return true;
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
    const GameKind game = kit_game(course->level.kit);
    Warnings *warnings = &course->warnings;
    Walk walk = {.warnings = warnings,
                 .warner = {.warnings = warnings},
                 .ignored = {warnings, .lead = "these are no boom, box, cell, solid, ship or "
                                               "keep_out, and are ignored"}};
    const TiledFrame frame = {.map = map, .tile = tile, .tile_corners = &walk.tile_corners};
    const LayerScope scope = tiled_scope_of_map(frame, game);
    TiledTask task = tiled_task_begin();
    level_draft_begin(&walk.draft, map, game == GAME_CRANE ? &task : NULL, course);
    bool read = read_layers(&walk, map, &scope, error);
    warning_list_flush(&walk.ignored);
    read = read &&
           (walk.draft.task || walk.draft.start_source || refuse_without_start(map, error)) &&
           level_draft_finish(&walk.draft, map, error);
    level_draft_clear(&walk.draft);
    return read;
}

static bool has_box(const json_t *group, const LayerScope *outer)
{
    const json_t *layers = json_object_get(group, "layers");
    for (size_t i = 0; outer->depth < MAP_NESTING_MAX && i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        LayerScope scope = *outer;
        tiled_scope_enter(&scope, layer);
        const json_t *objects = json_object_get(layer, "objects");
        for (size_t k = 0; k < json_array_size(objects); k++) {
            const TiledPart *part = tiled_part_of_object(json_array_get(objects, k), &scope);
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
    const LayerScope scope = tiled_scope_of_map((TiledFrame){.map = map}, GAME_CRANE);
    return has_box(map, &scope);
}
