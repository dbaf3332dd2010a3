/* A command's output, to the file at `path`, or to stdout if that is NULL. */
#pragma once

#include "shared/base/options.h"
#include "shared/replay/replay.h"

#include <stdio.h>

Option output_option(const char **path);
/* Whether `path` is the file at `input`. Either may be NULL. */
bool output_would_overwrite(const char *path, const char *input);
/* Exits if it is, as that is bad usage. */
void output_protect_input(const Usage *usage, const char *path, const char *input);

/* `what` names the text in an error: "the trace". */
FILE *output_open(const char *path, const char *what, Error *error);
/* Fails unless all was written. A file is made or replaced only now, and whole or not at all; a
 * device or a FIFO gets the text as it comes. */
bool output_close(FILE *file, const char *path, const char *what, Error *error);

bool output_write_replay(const char *path, const Replay *replay, Error *error);

/* Prints how a run ended to stdout, as one line of JSON. "time_ms" is null unless it finished. */
void output_print_result(const RunState *state, const Level *level);
