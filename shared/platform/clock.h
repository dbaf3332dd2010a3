#pragma once

/* Seconds on a clock that never jumps. Only a program's main loop reads it: all other code takes
 * the time as an argument. */
double clock_seconds(void);
