/* The arguments that several commands take: COURSE with its --set options, and REPLAY. */
#pragma once

#include "shared/base/options.h"
#include "shared/course/course.h"
#include "shared/replay/replay.h"

Option course_set_option(StringList *settings);

/* NULL if the course cannot be loaded. A bad setting is bad usage, and exits. */
Course *course_argument_open(const Usage *usage, const char *name_or_path,
                             const StringList *settings, Error *error);

/* Loads it and runs it again, into `state`, so that no command shows a false run. An error names
 * the file. Destroy `replay` either way. */
bool replay_argument_open(Replay *replay, const char *path, RunState *state, Error *error);
