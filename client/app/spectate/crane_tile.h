/* One tile of the class view: a plain picture of a crane at its task, with its figures. */
#pragma once

#include "client/app/gfx/frame.h"
#include "protocol/codec/class_messages.h"
#include "shared/sim/level.h"

enum { TILE_LEAST_WIDTH = 144, TILE_LEAST_HEIGHT = 94 };

/* In the layout space. */
void crane_tile_draw(const Frame *frame, Bounds box, const CraneSummary *summary,
                     const Level *level, const char *name);
