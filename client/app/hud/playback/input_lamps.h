/* Lamps that show what each seat of the followed run is pressing. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/scene.h"

enum { TEAM_LAMPS_WIDTH = 274 }; /* of a racing team's panel */

/* Draws a panel from its top left corner. The scene must have a focus. */
void input_lamps_draw(const Frame *frame, const Scene *scene, Vec2 corner);
