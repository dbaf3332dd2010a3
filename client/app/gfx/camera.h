/* The camera: smooth following that does not depend on the frame rate, panning and zooming. */
#pragma once

#include "client/app/gfx/canvas.h"

/* The part of the world that a game wants in view. */
typedef struct {
    Vec2 centre;
    Vec2 span; /* metres: at least this much shows, whatever the window's shape */
} Framing;

/* All zero is a camera that will cut straight to its first framing. */
typedef struct {
    Framing shown, wanted;
    bool placed;
} Camera;

/* Glides towards `wanted`, or cuts to it if it is far out of view. */
void camera_follow(Camera *camera, Framing wanted, double dt);

/* The world-to-pixels transform for a window of `size` pixels. The camera must be placed. */
Transform camera_space(const Camera *camera, Vec2 size);

/* These move a spectator's free camera, keeping its centre within `course`. `by` is in metres. */
void camera_pan(Framing *framing, Vec2 by, Bounds course);
/* A `factor` above 1 comes closer. The place `fixed` keeps its position on screen. */
void camera_zoom(Framing *framing, double factor, Vec2 fixed, Bounds course);
