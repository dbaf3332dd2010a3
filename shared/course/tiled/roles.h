/* Roles: what a class or a name makes of a map's object, tile or layer. */
#pragma once

#include "shared/course/tiled/task.h"

typedef enum {
    PART_SHAPE,
    PART_CHECKPOINT,
    PART_ANCHOR,
    PART_START,
    PART_PROP,
    PART_TIE,
    PART_HINT,
    PART_DEVICE,
    PART_TASK,
    PART_SHIP
} TiledPartKind;

typedef struct TiledPart {
    const char *word;
    TiledPartKind kind;
    Role role;
    PropKind prop;
    DeviceKind device;
    TaskPart task_part;
    bool class_only; /* older maps may use the word as a name, which must keep its meaning */
} TiledPart;

/* What a layer inherits from the groups around it. */
typedef struct {
    TiledFrame frame;
    const TiledPart *parts; /* those of the map's game */
    size_t part_count;
    const TiledPart *part; /* NULL for scenery */
    /* The nearest layer with a misspelt role, unless one nearer has a role. */
    const json_t *misspelt;
    int depth;
    bool tile_shapes;
} LayerScope;

/* That of the map itself. */
LayerScope tiled_scope_of_map(TiledFrame frame, GameKind game);
/* Takes on the layer's role and its `tile_shapes`. */
void tiled_scope_enter(LayerScope *scope, const json_t *layer);

/* By the owner's own class or name, or else `inherited`. */
const TiledPart *tiled_part_of(const LayerScope *scope, const json_t *owner,
                               const TiledPart *inherited);
/* By its tile, itself or its layers. NULL for scenery. */
const TiledPart *tiled_part_of_object(const json_t *object, const LayerScope *scope);
/* Whether it takes the shapes that are drawn on its tile. */
bool tiled_object_is_shaped(const json_t *object, const LayerScope *scope);
/* Accepts NULL, and then gives NULL. */
const char *tiled_part_word(const TiledPart *part);

/* The members that can give a role, in order of precedence. */
enum { ROLE_LABEL_COUNT = 3 };
extern const char *const tiled_role_labels[ROLE_LABEL_COUNT];
bool tiled_label_can_give(const char *label, const TiledPart *part);

/* Counts through the words that give an object a role, in either game. NULL past the last. */
const char *tiled_role_word(size_t index);
