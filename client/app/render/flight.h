/* The flight: before a race, the camera travels from the finish back to the start. */
#pragma once

#include "client/app/render/scene_renderer.h"

/* All zero is not flying. */
typedef struct {
    bool flying;
    double elapsed, length; /* seconds */
} Flight;

/* Does nothing on a crane's course, which is all in view. */
void flight_begin(Flight *flight, const Course *course, double seconds);
/* After its first moment, any key, button or touch ends the flight. */
void flight_event(Flight *flight, const SDL_Event *event);

/* The view at `share`, 0..1, of the flight. It ends as `home`. */
Framing flight_framing(const Geometry *geometry, Framing home, double share);

/* Takes the place of scene_renderer_draw. With reduced motion it holds one view of the whole
 * course. Returns whether it showed the flight, whose caption leaves no room for a HUD. */
bool flight_draw(Flight *flight, SceneRenderer *renderer, const Frame *frame, const Scene *scene);
