/* The COURSE that a command is given, and the --set options that retune it. */
#pragma once

#include "shared/base/options.h"
#include "shared/course/course.h"

Option course_set_option(StringList *settings);

/* NULL if the course cannot be loaded. A bad setting is bad usage, and exits. */
Course *course_argument_open(const Usage *usage, const char *name_or_path,
                             const StringList *settings, Error *error);
