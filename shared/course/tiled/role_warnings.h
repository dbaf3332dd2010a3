/* Warns of layers and objects that seem to ask for a role that they do not get. */
#pragma once

#include "shared/course/tiled/roles.h"
#include "shared/course/tiled/tile_object.h"

typedef struct {
    Warnings *warnings;
    const json_t *last_warned; /* so that a layer is warned of once */
} RoleWarner;

/* On entering a layer: updates the scope's `misspelt`. */
void role_warnings_enter(LayerScope *scope, const json_t *layer);
/* For content that takes its role from its layers. */
void role_warnings_check_layer(RoleWarner *warner, const LayerScope *scope);
void role_warnings_check_object(RoleWarner *warner, const json_t *json, const LayerScope *scope);
/* For a tile's class. `part` is what the tile ends up with. */
void role_warnings_check_tile(RoleWarner *warner, const LayerScope *scope, const Tile *tile,
                              const TiledPart *part);
