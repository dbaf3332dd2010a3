/* The real hawser-server, on a free loopback port. */
#pragma once

#include "tests/support/process.h"

typedef struct {
    Process *process;
    char address[32];
} Host;

/* `arguments` are added to --bind and --port. */
Host host_start(const char *const *arguments);
/* Sends SIGTERM, and checks that it exits cleanly. */
void host_stop(Host *host);

/* Writes the solver's script for `course` to `path`, and returns what "sim" prints for it. */
Outcome solve_to(const char *course, const char *path);
/* That a bot's report has run number `index` with the time and hash that "sim" printed. */
void assert_run_matches(const Outcome *bot, size_t index, const Outcome *sim);
