/* Input scripts: JSON Lines, each giving the whole input from its "tick" until the next line. */
#pragma once

#include "shared/base/error.h"
#include "shared/pilot/tape.h"

#include <stdio.h>

/* Reads the file at `path` ("-" is stdin) into an empty tape. An error names the line. */
bool script_load(const char *path, GameKind game, Tape *tape, Error *error);

/* What script_load reads back to the same tape. */
void script_write(FILE *out, GameKind game, const Tape *tape);
