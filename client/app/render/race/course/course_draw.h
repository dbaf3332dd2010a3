/* Draws a race course's geometry, in the camera's space. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/course/look.h"
#include "shared/sim/geometry.h"

/* Gates before `stage` are shown as passed. */
void course_draw(const Frame *frame, const Geometry *geometry, uint32_t stage);

/* One of the geometry's shapes, as a solid. It is a piece of `usual` unless its object names a
 * material. */
void course_draw_solid(const Frame *frame, const Geometry *geometry, const Shape *shape,
                       MaterialArea usual);
