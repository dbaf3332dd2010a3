/* Routes through a level of any game: the solver's for a race, the autopilot's for a crane. */
#pragma once

#include "shared/bot/solver.h"

/* As solver_solve. */
Route pilot_route(const Level *level, SolverWatch *watch, void *context);

/* As solver_ease. */
Route pilot_ease(const Level *level, const Route *ace, Skill skill, SolverWatch *watch,
                 void *context);
