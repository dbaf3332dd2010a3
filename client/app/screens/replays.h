/* Chooses a replay: one of the player's bests, or a file. */
#pragma once

#include "client/app/app.h"

Screen *replays_screen(App *app);
