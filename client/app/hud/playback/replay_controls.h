/* The replay viewer's overlay: the author, the inputs, the timeline and the keys. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/playback.h"

/* `warning` says why the replay does not verify, or is "". Returns the timeline's panel. */
Bounds replay_controls_draw(const Frame *frame, const Playback *playback, const Scene *scene,
                            const char *warning);
