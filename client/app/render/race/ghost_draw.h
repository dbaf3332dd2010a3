/* Draws a race's ghosts, in the camera's space. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/ghost.h"

void ghost_draw_all(const Frame *frame, const Ghosts *ghosts, const Level *level);
