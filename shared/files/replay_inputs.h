/* A tape as the inputs section of a replay: for each change, only the controls that moved. */
#pragma once

#include "shared/pilot/tape.h"
#include "shared/sim/fields.h"

void replay_inputs_write(Fields *fields, const Tape *tape);
/* Reads to the end of `fields`, into an empty tape. A change at or after `ticks` fails them. */
void replay_inputs_read(Fields *fields, uint32_t ticks, Tape *tape);

/* One change of a tape, `wait` ticks after the earliest that it could have come. */
void replay_inputs_write_change(Fields *fields, uint32_t wait, Input before, Input input);
