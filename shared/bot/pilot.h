/* Finds a route in either game: with the solver for a race, and the autopilot for a crane. */
#pragma once

#include "shared/bot/solver.h"

/* As solver_solve. */
Route pilot_route(const Level *level, SolverWatch *watch, void *context);

/* As solver_ease. */
Route pilot_ease(const Level *level, const Route *ace, Skill skill, SolverWatch *watch,
                 void *context);
