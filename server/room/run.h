/* One run on the server, with an input queue for each seat. Runs do not affect each other, so a
 * late input is waited for instead of being thrown away, and lag cannot change a result. */
#pragma once

#include "protocol/codec/message.h"
#include "server/records/input_log.h"
#include "shared/base/memory.h"
#include "shared/sim/game.h"

enum {
    RUN_BUFFER = 128,  /* ticks of input that may wait to be stepped */
    RUN_HISTORY = 256, /* those, and the ones before them that a partner may still lack */
    PROVISIONAL_TICKS = 15,
};
_Static_assert((int)RUN_BUFFER > (int)INPUT_WINDOW, "early inputs must fit the buffer");

typedef struct {
    uint32_t received;  /* ticks of input, from the start and without a gap */
    uint32_t changed;   /* what `received` was just after its keys last changed */
    uint32_t missed;    /* of the newest of them, how many in a row the server had to make up */
    Input held;         /* the last one stepped, without its aim, and kept from run to run */
    bool input_changed; /* `held` has changed since this flag was last cleared */
} RunSeat;

typedef struct {
    uint32_t start; /* room tick */
    int seat_count;
    bool extrapolating; /* whether `provisional` is in use */
    bool touched;       /* a seat's input has been other than neutral */
    bool attempt_ended; /* set by attempts.c */
    Input *history;     /* a ring of RUN_HISTORY inputs for each seat */
    RunInput last;      /* the newest input that was stepped */
    RunSeat seats[SEATS_MAX];
    InputLog inputs;      /* every input that was stepped */
    RunState confirmed;   /* the only state that counts */
    RunState provisional; /* stepped on with each seat's newest input, for others to look at */
} Run;

/* How much of a Run, from its start, a lone racer's tick touches. */
enum { RUN_HOT_BYTES = offsetof(Run, confirmed.race.racers[1]) };

PREFETCHER void run_prefetch_inputs(const Run *run, int seat)
{
    const Input *ring = &run->history[(size_t)seat * RUN_HISTORY];
    prefetch(&ring[run->confirmed.progress.ticks % RUN_HISTORY], sizeof(Input));
    prefetch(&ring[run->seats[seat].received % RUN_HISTORY], sizeof(Input));
}

/* `run` is all zero, or holds an earlier run with as many seats, which this one replaces. */
void run_begin(Run *run, const Level *level, uint32_t start);
void run_destroy(Run *run);

/* Queues a seat's new inputs, up to INPUT_WINDOW ticks ahead. Fails if they would leave a gap. */
bool run_receive(Run *run, int seat, const InputPacket *inputs, uint32_t room_tick);
/* Queues the input for the seat's next tick that has none. */
void run_push(Run *run, int seat, Input input);
/* `tick` must be one of the seat's last RUN_HISTORY. */
Input run_input_at(const Run *run, int seat, uint32_t tick);

/* Confirms up to the room tick `limit`, never further. A lone seat's input that is over
 * INPUT_WINDOW late at `room_tick` is taken as neutral. In a team, one that is over TEAM_WAIT_TICKS
 * late is taken as the one before, for TEAM_REPEAT_TICKS, and then as neutral. Returns whether this
 * call finished the run. */
bool run_confirm(Run *run, const Level *level, uint32_t limit, uint32_t room_tick);

/* Steps the provisional state towards `room_tick`, if the inputs are late. */
void run_extrapolate(Run *run, const Level *level, uint32_t room_tick);
/* The state that others see: the provisional one while inputs are late, else the confirmed one. */
const RunState *run_shown(const Run *run);

/* The run's ticks that have passed by `room_tick`. */
uint32_t run_age(const Run *run, uint32_t room_tick);
