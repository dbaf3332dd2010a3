/* Background decoration for a course: walls under its roofs, trestles under its loose ends, and
 * cables above its lone anchors. It is all derived from the shapes, and none of it is solid. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/sim/geometry.h"

/* Call it before course_draw, in the camera's space. */
void course_decor_draw(const Frame *frame, const Geometry *geometry);
