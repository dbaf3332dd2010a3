#pragma once

#include "shared/base/error.h"

/* One line on stderr, after a UTC timestamp. No argument can break the line or reach the terminal
 * as an escape. */
PRINTF_LIKE(1) void log_line(const char *format, ...);
