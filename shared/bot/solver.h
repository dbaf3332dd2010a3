/* The route solver: finds inputs that finish a race level, by a search through the real step. The
 * same level and skill give the same route on every machine. */
#pragma once

#include "shared/bot/route.h"

typedef enum { SKILL_ACE, SKILL_GOOD, SKILL_FAIR, SKILL_NOVICE, SKILL_COUNT } Skill;

/* "ace", "good", "fair" or "novice". */
const char *skill_name(Skill skill);

/* The fastest route that it can find. `watch` may be NULL. */
Route solver_solve(const Level *level, SolverWatch *watch, void *context);

enum { SOLVE_STEPS = 200000000 }; /* of the game, over all of solver_solve's searches */

/* As solver_solve, within `scope`, and giving up after `steps` ticks of the game. */
Route solver_search(const Level *level, SearchScope scope, uint64_t steps, SolverWatch *watch,
                    void *context);

/* A slower route for a bot of `skill`, given the finished route `ace`. It always finishes, even
 * when `watch` gives up. A beginner can beat SKILL_NOVICE. */
Route solver_ease(const Level *level, const Route *ace, Skill skill, SolverWatch *watch,
                  void *context);
