/* What rollback needs for a team's run: the inputs of every seat as far as the server has made them
 * final, and the confirmed state that they lead to. The prediction is stepped on from there. */
#pragma once

#include "protocol/codec/run_messages.h"
#include "shared/sim/game.h"

/* Well over the two input windows that can lie between the client and the confirmed state. */
enum { HISTORY_TICKS = 512 };

typedef struct {
    Crew crew;                 /* `count` is 0 unless the run is a team's */
    uint32_t known[SEATS_MAX]; /* ticks of each seat's input that are final */
    Input inputs[SEATS_MAX][HISTORY_TICKS];
    RunState confirmed;
} Rollback;

/* Adds the inputs that are new. `own` are the player's first `played`, as a ring of HISTORY_TICKS.
 * Returns whether any differs from what rollback_guess gave for it. */
bool rollback_add(Rollback *rollback, const TeamInputs *inputs, const Input *own, uint32_t played);
/* Each seat's final input, else `own` for the player's and the last one repeated for a partner's.
 */
RunInput rollback_guess(const Rollback *rollback, uint32_t tick, Input own);
/* Whether the confirmed state has every input for its next tick. */
bool rollback_can_confirm(const Rollback *rollback);
/* Takes the server's state for the confirmed one. */
void rollback_reset(Rollback *rollback, const RunState *exact);

/* Puts a team's exact state together from its parts. All zero has none. */
typedef struct {
    RunId run;
    uint32_t ticks;
    uint8_t last_index;
    uint32_t parts; /* a bit for each that has come */
    size_t size;
    uint8_t bytes[STATE_PARTS_MAX * STATE_BYTES_MAX];
} StateAssembly;

/* Returns whether the part completed a state. A part of another state starts afresh. */
bool state_assembly_add(StateAssembly *assembly, const StatePart *part);
