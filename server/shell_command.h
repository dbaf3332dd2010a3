/* Runs a command that the host has configured. */
#pragma once

#include "shared/base/error.h"

#include <stdint.h>

/* Runs `command` with sh, with `line` and a newline as its stdin, and waits for it. It shares our
 * stderr, and its stdout is discarded. Fails unless it exits with 0. After `seconds` it is killed,
 * with whatever it has started. */
bool shell_command_run(const char *command, const char *line, uint32_t seconds, Error *error);
