/* The spectator's free camera, which stays within the bounds of `course`. */
#pragma once

#include "client/app/gfx/camera.h"

/* `by` is in metres. */
void free_camera_pan(Framing *framing, Vec2 by, Bounds course);
/* A `factor` above 1 comes closer. The place `fixed` keeps its position on screen. */
void free_camera_zoom(Framing *framing, double factor, Vec2 fixed, Bounds course);
