/* Gathers props and ties into a PropLayout. As with shapes, the result depends on what was drawn,
 * not on the order or the last digits it was saved with. */
#pragma once

#include "shared/base/error.h"
#include "shared/sim/geometry.h"
#include "shared/sim/props.h"

/* In both drafts, `id` is the number of the map's object, for errors. */
typedef struct {
    PropKind kind;
    Vec2 pos;
    double radius; /* 0: the usual one for its kind */
    double id;
} PropDraft;

/* Each end takes the prop that it touches, or else stays on the solid or anchor that it touches. */
typedef struct {
    Vec2 ends[2];
    double length; /* 0: just long enough */
    double id;
} TieDraft;

/* All zero is empty. */
typedef struct {
    PropDraft props[PROPS_MAX];
    TieDraft ties[TIES_MAX];
    uint8_t prop_count, tie_count;
} LayoutBuilder;

bool layout_builder_add_prop(LayoutBuilder *builder, PropDraft prop, Error *error);
bool layout_builder_add_tie(LayoutBuilder *builder, TieDraft tie, Error *error);

/* A prop that is sunk less than halfway into a solid is moved out of it. */
bool layout_builder_finish(LayoutBuilder *builder, const Geometry *geometry, PropLayout *layout,
                           Error *error);

/* Whether a layout from elsewhere keeps to the limits that the builder's do. */
bool layout_check(const PropLayout *layout, const Geometry *geometry, Error *error);
