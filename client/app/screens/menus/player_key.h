/* The screen that exports the player's key to a file, and imports one. */
#pragma once

#include "client/app/app.h"

/* With a `dropped` path, it begins by asking whether to import that file. */
Screen *player_key_screen(const char *dropped);
