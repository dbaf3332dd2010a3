/* How a course differs from the built-in one whose name it has, as after `--set gravity=9.8`. */
#pragma once

#include "shared/course/course.h"

/* The built-in with the course's name and game, or NULL. It lasts until the program ends. */
const Course *namesake_find(const Course *course);

/* What the course's tuning is to be compared with: its namesake's, or else its kit's. */
Tuning namesake_tuning(const Course *course);

/* The next key after `key` (NULL: the first) whose value in `level` is not that in `usual`. NULL
 * after the last. */
const TuningKey *namesake_next_change(const Level *level, const Tuning *usual,
                                      const TuningKey *key);

/* Whether it has a namesake, and differs from it in more than tuning. It hashes the level. */
bool namesake_has_other_layout(const Course *course);
