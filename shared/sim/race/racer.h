/* One racer's own part of a step. The racer is a circle that runs, jumps and swings. */
#pragma once

#include "shared/sim/race/race_state.h"

/* Puts it at its spawn, at rest. */
void racer_place(Racer *racer);

/* Once a tick: its jump, hook, tie and shot. */
void racer_take_input(Race *race, int seat, Input input, const Level *level);
/* After that, and after a respawn: finds the shapes that it and its rope may meet in this tick. */
void racer_gather_shapes(const Racer *racer, int seat, const Level *level, Substep *substep);

/* Once a substep: moves it among the solids, as if there were no other bodies. */
void racer_move(Racer *racer, Input input, const Level *level, const ShapeCache *nearby);
/* The same, on a rope whose anchor has just moved at `anchor_vel`. */
void racer_move_towed(Racer *racer, Input input, const Level *level, const ShapeCache *nearby,
                      Vec2 anchor_vel);
/* Ends a substep that it began at `from`, once nothing else will move it. */
void racer_settle(Racer *racer, Vec2 from, const Tuning *tuning, const RopeSurroundings *by_rope);

/* Its fields come in two groups, since released states have the props between them. */
void racer_serialize_body(Race *race, int seat, const Level *level, StateStream *stream);
void racer_serialize_abilities(Racer *racer, const Level *level, StateStream *stream);
