/* A coprocess: a shell command that we write lines to and read lines from. It shares our stderr. */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>

enum { COPROCESS_LINE_MAX = 4096 };

typedef struct Coprocess Coprocess;

typedef enum { READ_LINE, READ_NOTHING, READ_FAILURE } ReadOutcome;

Coprocess *coprocess_start(const char *command, Error *error);
/* What it has been written can still be read and answered. Accepts NULL. */
void coprocess_close_input(Coprocess *coprocess);
/* Closes its input, and kills it and whatever it has started, unless they end within a second of
 * that or of its last line. Accepts NULL. */
void coprocess_stop(Coprocess *coprocess);

/* Takes over `line`, and never waits. Lines that the command does not read are eventually dropped.
 */
void coprocess_write(Coprocess *coprocess, char *line);

/* Waits up to `seconds` for a line, which comes without its ending: LF, CRLF or CR. An interrupt
 * cuts the wait short. Fails once the command has ended, or on a line that is too long. */
ReadOutcome coprocess_read(Coprocess *coprocess, double seconds, char line[COPROCESS_LINE_MAX],
                           Error *error);
