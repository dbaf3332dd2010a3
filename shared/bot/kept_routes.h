/* Precomputed routes for the built-in courses, so that nobody waits for the solver.
 * shared/course/builtin/solve-routes writes them. Safe on any thread. */
#pragma once

#include "shared/bot/pilot.h"
#include "shared/course/course.h"

/* False unless the course has a built-in's hash, and a kept route of that skill finishes it. */
bool kept_routes_find(const Course *course, Skill skill, Route *route);

/* The kept route, or else as pilot_route and pilot_ease. */
Route kept_routes_best(const Course *course, SolverWatch *watch, void *context);
Route kept_routes_eased(const Course *course, const Route *ace, Skill skill, SolverWatch *watch,
                        void *context);

/* The ace's time, or 0 if finding it would take a search. A crane's pilot needs none. */
uint32_t kept_routes_par(const Course *course);
