/* Turns off the move that a course is built on, to find out whether the course needs it. */
#pragma once

#include "shared/base/error.h"
#include "shared/bot/solver.h"

/* Sets `route` to the solver's best attempt without `move`, in at most `steps` ticks of the game.
 * `move` is a device's class, a tuning switch, "hook", "tie" or "props". Fails if it is none of
 * these, or the level has none of it. */
bool featured_move_search_without(const Level *level, const char *move, uint64_t steps,
                                  SolverWatch *watch, void *context, Route *route, Error *error);

/* A course that is built on tying is a puzzle. The solver cannot plan one, so its routes are
 * scripts. */
bool featured_move_makes_puzzle(const char *move);

/* Whether `route`'s own inputs still finish, within twice its time. False for an unknown `move`. */
bool featured_move_is_spared_by(const Level *level, const char *move, const Route *route);
