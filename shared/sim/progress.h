/* A run's clock and stage. It is the first field of every game's state. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t ticks;    /* stepped so far; it stops at the finish */
    uint32_t time_ms;  /* the run's clock, penalties included; at the finish, its result */
    uint32_t stage;    /* checkpoints passed, or boxes seated */
    uint32_t split_ms; /* the clock when `stage` last rose */
    bool finished;
} Progress;
