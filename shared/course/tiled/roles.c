#include "shared/course/tiled/roles.h"

#include "shared/course/tiled/json.h"
#include "shared/course/tiled/tile_object.h"

#include <string.h>

static const TiledPart race_parts[] = {
    {"solid", PART_SHAPE, .role = ROLE_SOLID},
    {"slick", PART_SHAPE, .role = ROLE_SLICK},
    {"hazard", PART_SHAPE, .role = ROLE_HAZARD},
    {"finish", PART_SHAPE, .role = ROLE_FINISH},
    {"checkpoint", PART_CHECKPOINT, .role = ROLE_CHECKPOINT},
    {"anchor", PART_ANCHOR, .role = ROLE_ANCHOR},
    {"rock", PART_PROP, .prop = PROP_ROCK},
    {"balloon", PART_PROP, .prop = PROP_BALLOON},
    {"ball", PART_PROP, .prop = PROP_BALL},
    {"tie", .kind = PART_TIE},
    {"start", .kind = PART_START},
    {"hint", .kind = PART_HINT},
    {"plate", PART_DEVICE, .device = DEVICE_PLATE, .class_only = true},
    {"door", PART_DEVICE, .device = DEVICE_DOOR, .class_only = true},
    {"crumble", PART_DEVICE, .device = DEVICE_CRUMBLE, .class_only = true},
    {"spring", PART_DEVICE, .device = DEVICE_SPRING, .class_only = true},
    {"booster", PART_DEVICE, .device = DEVICE_BOOSTER, .class_only = true},
    {"wind", PART_DEVICE, .device = DEVICE_WIND, .class_only = true},
    {"switch", PART_DEVICE, .device = DEVICE_SWITCH, .class_only = true},
    {"portal", PART_DEVICE, .device = DEVICE_PORTAL, .class_only = true},
    {"zone", PART_DEVICE, .device = DEVICE_ZONE, .class_only = true},
};

/* The first is a race's too. */
static const TiledPart task_parts[] = {
    {"solid", PART_SHAPE, .role = ROLE_SHORE},
    {"boom", PART_TASK, .task_part = TASK_BOOM, .class_only = true},
    {"box", PART_TASK, .task_part = TASK_BOX, .class_only = true},
    {"cell", PART_TASK, .task_part = TASK_CELL, .class_only = true},
    {"ship", PART_SHIP, ROLE_ABOARD, .task_part = TASK_SHIP, .class_only = true},
    {"keep_out", PART_SHAPE, ROLE_KEEP_OUT, .class_only = true},
};

const char *tiled_role_word(size_t index)
{
    if (index < COUNT_OF(race_parts))
        return race_parts[index].word;
    index -= COUNT_OF(race_parts) - 1;
    return index < COUNT_OF(task_parts) ? task_parts[index].word : NULL;
}

const char *const tiled_role_labels[ROLE_LABEL_COUNT] = {"class", "type", "name"};

bool tiled_label_can_give(const char *label, const TiledPart *part)
{
    return !part->class_only || strcmp(label, "name") != 0;
}

const TiledPart *tiled_part_of(const LayerScope *scope, const json_t *owner,
                               const TiledPart *inherited)
{
    const TiledPart *parts = scope->parts;
    for (size_t label = 0; label < ROLE_LABEL_COUNT; label++)
        for (size_t i = 0; i < scope->part_count; i++)
            if (tiled_word_is(tiled_text(owner, tiled_role_labels[label]), parts[i].word) &&
                tiled_label_can_give(tiled_role_labels[label], &parts[i]))
                return &parts[i];
    return inherited;
}

const char *tiled_part_word(const TiledPart *part)
{
    return part ? part->word : NULL;
}

/* What its tile's class makes of an object that has no class of its own. */
static const TiledPart *part_by_tile(const json_t *object, const LayerScope *scope)
{
    uint32_t gid = 0;
    if (*tiled_class(object) || !tiled_tile(json_object_get(object, "gid"), &gid) || gid == 0)
        return NULL;
    return tiled_part_of(scope, tile_find(scope->frame.map, gid).json, NULL);
}

const TiledPart *tiled_part_of_object(const json_t *object, const LayerScope *scope)
{
    const TiledPart *part = part_by_tile(object, scope);
    return part ? part : tiled_part_of(scope, object, scope->part);
}

bool tiled_object_is_shaped(const json_t *object, const LayerScope *scope)
{
    return scope->tile_shapes || part_by_tile(object, scope);
}

static bool has_tile_shapes(const json_t *owner, bool inherited)
{
    return tiled_is_on(tiled_property(owner, "tile_shapes"), inherited);
}

LayerScope tiled_scope_of_map(TiledFrame frame, GameKind game)
{
    const bool task = game == GAME_CRANE;
    return (LayerScope){.frame = frame,
                        .parts = task ? task_parts : race_parts,
                        .part_count = task ? COUNT_OF(task_parts) : COUNT_OF(race_parts),
                        .tile_shapes = has_tile_shapes(frame.map, false)};
}

void tiled_scope_enter(LayerScope *scope, const json_t *layer)
{
    scope->part = tiled_part_of(scope, layer, scope->part);
    scope->tile_shapes = has_tile_shapes(layer, scope->tile_shapes);
    scope->depth++;
}
