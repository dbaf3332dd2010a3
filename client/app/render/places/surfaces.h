/* Draws what a solid is made of. Every material is dark or warm, so that none looks like the pale
 * blue of a slick surface, and none has a hazard's stripes. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/course/look.h"

/* Fills a convex piece of `object`, in world space. The patterns of an object's pieces line up, and
 * only their visible parts are generated. */
void surface_draw(const Frame *frame, const Vec2 *corners, size_t count, MaterialArea object);
