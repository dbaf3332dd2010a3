/* The run timer: the followed run's time, and its split for a while after each stage. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/scene.h"

/* The scene must have a focus. */
void run_clock_draw(const Frame *frame, const Scene *scene);
bool run_clock_shows_split(const Progress *progress);
