/* A run's inputs, as the ticks at which they change: a script, a route or a recording. */
#pragma once

#include "shared/sim/game.h"

typedef struct {
    uint32_t tick;
    Input input; /* holds until the next change */
} TapeChange;

/* All zero is an empty tape, neutral throughout. */
typedef struct {
    TapeChange *changes; /* in rising tick */
    size_t count, capacity;
} Tape;

/* Sets the input from `tick` on, discarding whatever the tape held from there. */
void tape_set(Tape *tape, uint32_t tick, Input input);
Input tape_at(const Tape *tape, uint32_t tick);

Tape tape_copy(const Tape *tape);
/* Leaves it empty. */
void tape_destroy(Tape *tape);

/* Plays the tape from the start, to the finish or for `ticks`. */
void tape_play(const Tape *tape, const Level *level, uint32_t ticks, RunState *state);
