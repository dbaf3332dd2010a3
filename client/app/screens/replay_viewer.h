/* Watching a replay. */
#pragma once

#include "client/app/app.h"
#include "shared/replay/replay.h"

/* Takes the replay over, and leaves it all zero. One that does not verify is shown, with why. */
Screen *replay_viewer_screen(Replay *replay);
