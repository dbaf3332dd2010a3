/* A run as CSV: a header, then row n for the state after n ticks, printed exactly, and the input
 * that is given in that state. Columns are only ever added at the end. */
#pragma once

#include "shared/base/error.h"
#include "shared/replay/input_track.h"

/* As input_track_play, but it also writes each state to `path`, which is as in output.h. */
bool trace_play(const char *path, const InputTrack *track, const Level *level, uint32_t ticks,
                RunState *state, Error *error);
