/* What stands behind a course and holds it up: back walls under its roofs, trestles under its loose
 * ends, and cables above its lone anchors. All is worked out from the shapes, and none is solid. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/sim/geometry.h"

/* In the camera's space, before the scenery. */
void course_decor_draw(const Frame *frame, const Geometry *geometry);
