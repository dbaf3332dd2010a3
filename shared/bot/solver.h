/* The route solver: finds inputs that finish a race level, by a search through the real step. The
 * same level and skill give the same route on every machine. */
#pragma once

#include "shared/bot/route.h"

typedef enum { SKILL_ACE, SKILL_GOOD, SKILL_FAIR, SKILL_NOVICE, SKILL_COUNT } Skill;

/* "ace", "good", "fair" or "novice". */
const char *skill_name(Skill skill);

/* The fastest route that it can find. `watch` may be NULL. */
Route solver_solve(const Level *level, SolverWatch *watch, void *context);

/* A slower route for a bot of `skill`, given the finished route `ace`. It always finishes, even
 * when `watch` gives up. A beginner can beat SKILL_NOVICE. */
Route solver_ease(const Level *level, const Route *ace, Skill skill, SolverWatch *watch,
                  void *context);
