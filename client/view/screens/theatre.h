/* Watching a replay. */
#pragma once

#include "client/view/app.h"
#include "shared/files/replay.h"

/* Takes the replay over, and leaves it all zero. One that does not verify is shown, with why. */
Screen *theatre_screen(Replay *replay);
