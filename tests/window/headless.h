/* The game's drawing and its main loop within the test's own process, with no display. */
#pragma once

#include "client/app/app.h"

/* Opens the window on SDL's dummy drivers, and gives jobs their threads as the game does. The
 * profile must have been loaded. */
App *headless_app_create(Profile *profile);

/* A blank frame of 960 by 720, in which one layout unit is one pixel. */
Frame headless_frame_create(void);
void headless_frame_destroy(Frame *frame);
