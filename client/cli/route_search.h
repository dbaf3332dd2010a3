/* Runs the solver with a time limit, and shows its progress if stderr is a terminal. */
#pragma once

#include "shared/base/options.h"
#include "shared/bot/solver.h"
#include "shared/course/course.h"

enum { SEARCH_SECONDS = 120 };

Option route_time_limit_option(double *seconds);
Option route_skill_option(const char **name);
bool route_find_skill(const char *name, Skill *skill, Error *error);

/* Fills an empty track with inputs that finish the course, or says how far the search got. */
bool route_search(const Course *course, Skill skill, double seconds, InputTrack *track,
                  Error *error);
/* Like route_search, but sets `route` even on failure, to the attempt that got farthest. */
bool route_attempt(const Course *course, Skill skill, double seconds, Route *route, Error *error);
