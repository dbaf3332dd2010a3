/* Draws the names over a race's racers, in the camera's space. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/ghost.h"

/* Where tags meet, the focus's come first, then the ghosts', then the rivals'. */
void name_tags_draw(const Frame *frame, const Scene *scene, const Ghosts *ghosts);
