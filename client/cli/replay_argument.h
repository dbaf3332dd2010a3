/* The REPLAY that a command is given. */
#pragma once

#include "shared/files/replay.h"

/* Loads it and runs it again, into `state`, so that no command shows a false run. An error names
 * the file. Destroy `replay` either way. */
bool replay_argument_open(Replay *replay, const char *path, RunState *state, Error *error);
