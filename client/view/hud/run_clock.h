/* The followed run's clock, and for a while after each stage its split. */
#pragma once

#include "client/net/scene.h"
#include "client/view/gfx/frame.h"

/* The scene must have a focus. */
void run_clock_draw(const Frame *frame, const Scene *scene);
bool run_clock_shows_split(const Progress *progress);
