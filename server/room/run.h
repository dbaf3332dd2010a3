/* One member's run on the server. Runs do not affect each other, so a late input is waited for
 * instead of being thrown away, and lag cannot change a result. */
#pragma once

#include "protocol/codec/message.h"
#include "server/records/input_log.h"
#include "shared/sim/game.h"

enum { RUN_BUFFER = 128, PROVISIONAL_TICKS = 15 };
_Static_assert((int)RUN_BUFFER > (int)INPUT_WINDOW, "early inputs must fit the buffer");

typedef struct {
    uint32_t start;       /* room tick */
    uint32_t received;    /* ticks of input received, from the start and without a gap */
    Input last;           /* the newest input that was stepped */
    Input held;           /* the same without its aim, and kept from one run to the next */
    bool input_changed;   /* `held` has changed since this flag was last cleared */
    bool extrapolating;   /* whether `provisional` is in use */
    InputLog inputs;      /* every input that was stepped */
    RunState confirmed;   /* the only state that counts */
    RunState provisional; /* stepped on with `last`, for others to look at */
    Input pending[RUN_BUFFER];
} Run;

/* `run` is all zero, or holds an earlier run, which this one replaces. */
void run_begin(Run *run, const Level *level, uint32_t start);
void run_destroy(Run *run);

/* Queues the new inputs, up to INPUT_WINDOW ticks ahead. Fails if they would leave a gap. */
bool run_receive(Run *run, const InputPacket *inputs, uint32_t room_tick);
/* Queues the input for the next tick that has none. */
void run_push(Run *run, Input input);

/* Confirms up to the room tick `limit`, never further. Inputs more than INPUT_WINDOW late at
 * `room_tick` are taken as neutral. Returns whether this call finished the run. */
bool run_confirm(Run *run, const Level *level, uint32_t limit, uint32_t room_tick);

/* Steps the provisional state towards `room_tick`, if the inputs are late. */
void run_extrapolate(Run *run, const Level *level, uint32_t room_tick);
/* The state that others see: the provisional one while inputs are late, else the confirmed one. */
const RunState *run_shown(const Run *run);

/* The run's ticks that have passed by `room_tick`. */
uint32_t run_age(const Run *run, uint32_t room_tick);
