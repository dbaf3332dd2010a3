/* The system's clocks. */
#pragma once

#include <stdint.h>

/* Monotonic time, in seconds. Main loops read it; game and network logic takes the time as an
 * argument, so that tests can run it on a virtual clock. */
double clock_seconds(void);

/* Blocks the calling thread. It is for shutdown, never for a tick or a frame. */
void clock_sleep(double seconds);

/* Wall-clock time, in seconds since 1970 UTC. It can jump, so use it only for dates. */
int64_t clock_unix_time(void);

enum { MOMENT_TEXT_SIZE = 32 };
/* "2027-03-06 18:00:00 UTC", from seconds since 1970. Returns `out`. */
const char *moment_text(char out[MOMENT_TEXT_SIZE], int64_t date);
