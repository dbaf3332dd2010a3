/* Finds inputs that finish a level, by a search through the real step. The same level and skill
 * give the same route on every machine. */
#pragma once

#include "shared/replay/input_track.h"

typedef enum { SKILL_ACE, SKILL_GOOD, SKILL_FAIR, SKILL_NOVICE, SKILL_COUNT } Skill;

/* "ace", "good", "fair" or "novice". */
const char *skill_name(Skill skill);

typedef struct {
    InputTrack track;  /* the caller's to destroy; when unsolved, the attempt that got farthest */
    Progress progress; /* where the tape ends; `finished` says whether the level was solved */
    Vec2 reached;
    bool walled_off; /* no inputs could finish: solids or hazards shut some gate off */
} Route;

/* Called many times a second with the share of the way covered so far, 0..1. Returning false
 * gives up: time limits are the caller's, since the search reads no clock. */
typedef bool SolverWatch(void *context, double share);

/* The fastest route that it can find. `watch` may be NULL. */
Route solver_solve(const Level *level, SolverWatch *watch, void *context);

/* A slower route for a bot of `skill`, given the finished route `ace`. It always finishes, even
 * when `watch` gives up. A beginner can beat SKILL_NOVICE. */
Route solver_ease(const Level *level, const Route *ace, Skill skill, SolverWatch *watch,
                  void *context);
