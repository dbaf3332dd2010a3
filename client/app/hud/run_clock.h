/* The followed run's clock, and for a while after each stage its split. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/scene.h"

/* The scene must have a focus. */
void run_clock_draw(const Frame *frame, const Scene *scene);
bool run_clock_shows_split(const Progress *progress);
