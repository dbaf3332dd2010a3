/* Input tracks made from another one: a cheat's copies, and a person's attempts at the same line.
 * The caller destroys each result. */
#pragma once

#include "shared/replay/input_track.h"
#include "shared/sim/random.h"

/* With a wait of `ticks` before the changes from `from` on. */
InputTrack imitation_shifted(const InputTrack *track, uint32_t from, uint32_t ticks);
/* With `percent` of the changes moved by up to `ticks` either way. */
InputTrack imitation_jittered(const InputTrack *track, uint32_t percent, uint32_t ticks,
                              Random *random);
/* With a moving aim, and two buttons tapped at random about three times a second. */
InputTrack imitation_padded(const InputTrack *track, Random *random);
/* With each axis off by up to `amount` in each tick. */
InputTrack imitation_trembling(const InputTrack *track, uint32_t amount, Random *random);

typedef struct {
    double spread_ms;     /* the standard deviation of each change's error */
    double carry;         /* its correlation with the error before, 0..1 */
    uint32_t frame_ticks; /* changes fall on multiples of this: 2 at 30 frames a second */
} Hand;

InputTrack imitation_by_hand(const InputTrack *track, Hand hand, Random *random);
