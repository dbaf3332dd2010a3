/* The on-screen controls of a racer or a crane. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/course/course.h"

/* Draws those that the course has, and makes them touch targets. It does nothing unless a finger
 * was used last. Call it before drawing any button, which then lies over them. */
void thumb_controls_draw(const Frame *frame, const Course *course, int seat);
