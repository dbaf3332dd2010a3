/* Rope wrapping: the rope catches on corners, and comes free on the way back. Beyond WRAPS_MAX
 * corners it passes through the rest. It passes through moving parts too. */
#pragma once

#include "shared/sim/race/race_state.h"

/* The first corner that a rope from `pivot` meets as its end moves from `from` to `to`, and the way
 * that it bends there, seen from `pivot`. Returns false if there is none. */
bool wrap_find(Vec2 pivot, Vec2 from, Vec2 to, const ShapeCache *nearby, Wrap *wrap);
/* Whether a rope from `start` to `end` has come away from the corner that it bent round. */
bool wrap_is_free(Vec2 start, Wrap wrap, Vec2 end);
void wraps_serialize(Wrap wraps[WRAPS_MAX], uint8_t *count, StateStream *stream);
/* For a rope from `start` to `end`, after shapes have gone from `geometry`: it leaves the corners
 * that are no longer there, and catches on those that it meets as it straightens. */
void wraps_revise(Wrap wraps[WRAPS_MAX], uint8_t *count, Vec2 start, Vec2 end,
                  const Geometry *geometry);

/* The hook's rope. Once a tick: looks for what it may meet while the racer keeps within `area`. */
void rope_wrap_look_around(RopeSurroundings *around, const Grappler *body, const Geometry *geometry,
                           Bounds area);
/* Once a substep, after the racer has moved from `from`. It is only slower if the rope has left
 * what `around` knows. */
void rope_wrap_update(Racer *racer, Vec2 from, const RopeSurroundings *around);
/* Takes the hook from `from` to `to`. The rope keeps its whole length. */
void rope_wrap_move_hook(Racer *racer, Vec2 from, Vec2 to, const ShapeCache *nearby);
/* As wraps_revise. The rope keeps its whole length. */
void rope_wrap_revise(Racer *racer, const Geometry *geometry);

/* Metres of rope between the hook and the grappler's anchor. */
double rope_wrap_length(const Racer *racer);
