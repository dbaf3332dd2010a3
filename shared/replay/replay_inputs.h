/* Delta coding of a run's inputs for a replay: each change holds only the controls that moved.
 * A team's seats take turns within each tick, so one seat's bytes are the same as a lone run's. */
#pragma once

#include "shared/replay/input_track.h"
#include "shared/sim/state_stream.h"

enum { INPUT_CHANGE_BYTES_MAX = 16 }; /* for one seat */

/* What a writer remembers between ticks. Start it with only `seats` set. */
typedef struct {
    RunInput last;
    uint32_t earliest; /* the turn after the last change; a turn is tick * seats + seat */
    int seats;
} InputWriter;

/* Writes what changed at `tick`, which must be later than the last call's. */
void replay_inputs_write_tick(StateStream *stream, InputWriter *writer, uint32_t tick,
                              const RunInput *input);
void replay_inputs_write(StateStream *stream, int seats, const InputTrack *track);
/* Reads to the end of `stream`, into an empty track. A change at or after `ticks` fails the stream.
 */
void replay_inputs_read(StateStream *stream, int seats, uint32_t ticks, InputTrack *track);
