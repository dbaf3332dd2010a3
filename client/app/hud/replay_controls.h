/* The replay viewer's overlay: the author, the inputs, the timeline and the keys. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/playback.h"

/* `warning` says why the replay does not verify, or is "". */
void replay_controls_draw(const Frame *frame, const Playback *playback, const Scene *scene,
                          const char *warning);

/* The timeline's panel, in a window of `size` layout units. */
Bounds replay_controls_bounds(Vec2 size);
/* How far along the timeline `x` is: 0 at its start and 1 at its end. */
double replay_controls_share(Vec2 size, double x);
