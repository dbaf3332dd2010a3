/* The replay menu: the player's personal bests, or a file. */
#pragma once

#include "client/app/app.h"

Screen *replays_screen(App *app);
