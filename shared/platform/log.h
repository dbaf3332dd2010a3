/* The log: lines on stderr and stdout, which can be queued so that a caller never waits. */
#pragma once

#include "shared/base/error.h"

#include <stdint.h>

/* One line on stderr, after a UTC timestamp. No argument can break the line or reach the terminal
 * as an escape. Any thread may call it. */
PRINTF_LIKE(1) void log_line(const char *format, ...);
/* From now on log_line does nothing. */
void log_disable(void);
/* One line with no timestamp, on STDOUT_FILENO or STDERR_FILENO. */
PRINTF_LIKE(2) void log_plain(int descriptor, const char *format, ...);
/* One line on stdout, in black on white whatever the terminal's own colours are. */
void log_on_white(const char *text);

/* From now on log_line and log_plain never wait: lines are queued, and a thread for each stream
 * writes them. A line that finds its queue full, or cannot be written, is dropped. The log says how
 * many were, as soon as it can. Call it once, before any other thread starts. */
bool log_start_queue(Error *error);
/* Waits until all that is queued is written, but not for long: nobody may be reading. */
void log_flush(void);
/* How many lines of stderr have been dropped since the program started. */
uint64_t log_dropped(void);
