/* Draws a race course's geometry, in the camera's space. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/sim/geometry.h"

/* Gates before `stage` are shown as passed. */
void course_draw(const Frame *frame, const Geometry *geometry, uint32_t stage);
