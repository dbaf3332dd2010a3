/* A shell command that is written lines and answers with lines. Its stderr is ours. */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>

enum { COPROCESS_LINE_MAX = 4096 };

typedef struct Coprocess Coprocess;

typedef enum { HEARD_LINE, HEARD_NOTHING, HEARD_FAILURE } Heard;

Coprocess *coprocess_start(const char *command, Error *error);
/* What it has been written can still be read and answered. Accepts NULL. */
void coprocess_close_input(Coprocess *coprocess);
/* Closes its input, and kills it and whatever it has started, unless they end within a second of
 * that or of its last line. Accepts NULL. */
void coprocess_stop(Coprocess *coprocess);

/* Takes `line` over, and never waits. What a command does not read is in the end dropped. */
void coprocess_write(Coprocess *coprocess, char *line);

/* Waits up to `seconds` for a line, which comes without its ending. An interrupt cuts the wait
 * short. Fails once the command has ended, or on a line that is too long. */
Heard coprocess_read(Coprocess *coprocess, double seconds, char line[COPROCESS_LINE_MAX],
                     Error *error);
