/* Tells whether one player's inputs copy another's, from when each control changes. People who take
 * the same line still differ by a few ticks at most changes, and a copy does not.
 * docs/copied-runs.md gives the method and its measured rates. */
#pragma once

#include "shared/replay/input_track.h"

enum {
    TIMING_TICKS_MAX = 10 * 60 * TICK_HZ, /* later changes are left out */
    TIMING_CHANGES_MIN = 12,              /* fewer are never enough to show a copy */
};

/* One control taking one value, which together are its `kind`. */
typedef struct {
    uint16_t tick;
    uint8_t kind;
    bool crowded : 1; /* another of its kind is so near that a match would prove nothing */
    bool gradual : 1; /* an axis crept there, so a slight change of its values moves the tick */
} ControlChange;

/* When one seat's controls change. Aim and respawns are left out. All zero is empty. */
typedef struct {
    ControlChange *changes; /* by kind, and then by tick */
    size_t change_count;
    ControlChange *samples; /* some that are well apart, spread over the run, by tick */
    size_t sample_count;
} InputTiming;

InputTiming input_timing_create(const InputTrack *track, int seat);
/* Leaves it empty. */
void input_timing_destroy(InputTiming *timing);

/* Whether most of either one's changes are in the other, too exactly for a person. They may be
 * shifted in time, by different amounts in a few stretches. */
bool input_timing_is_copy(const InputTiming *a, const InputTiming *b);
