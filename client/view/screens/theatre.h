/* Watching a replay. */
#pragma once

#include "client/view/app.h"
#include "shared/files/replay.h"

/* The replay must outlive the screen. One that does not verify is shown, with the reason. */
Screen *theatre_screen(const Replay *replay);
