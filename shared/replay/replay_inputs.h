/* Delta coding of an input track for a replay: each change holds only the controls that moved. */
#pragma once

#include "shared/replay/input_track.h"
#include "shared/sim/state_stream.h"

void replay_inputs_write(StateStream *stream, const InputTrack *track);
/* Reads to the end of `stream`, into an empty track. A change at or after `ticks` fails the stream.
 */
void replay_inputs_read(StateStream *stream, uint32_t ticks, InputTrack *track);

/* One change of a track, `wait` ticks after the earliest that it could have come. */
void replay_inputs_write_change(StateStream *stream, uint32_t wait, Input before, Input input);
