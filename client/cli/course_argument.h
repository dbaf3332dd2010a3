/* The COURSE that a command is given, and the --set options that retune it. */
#pragma once

#include "shared/base/options.h"
#include "shared/files/course.h"

Option course_set_option(Words *settings);

/* NULL if the course cannot be loaded. A bad setting is bad usage, and exits. */
Course *course_argument_open(const Usage *usage, const char *name_or_path, const Words *settings,
                             Error *error);
