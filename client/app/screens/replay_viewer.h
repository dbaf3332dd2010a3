/* The replay viewer screen. */
#pragma once

#include "client/app/app.h"
#include "shared/replay/replay.h"

/* Takes ownership of the replay, and zeroes the caller's copy. A replay that does not verify still
 * plays, with a warning. */
Screen *replay_viewer_screen(Replay *replay);
