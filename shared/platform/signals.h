/* The process's handling of signals. */
#pragma once

#include <stdbool.h>

/* Makes a write to a closed pipe or socket fail, where it would end the process (SIGPIPE). */
void signals_ignore_broken_pipe(void);
/* Makes a write past the limit on file size fail like one to a full disk (SIGXFSZ). */
void signals_ignore_file_size_limit(void);

/* Catches SIGINT, SIGTERM and SIGHUP, so that a long command can end cleanly. */
void interrupt_catch(void);
bool interrupt_received(void);
/* Stops catching them. If one was received, the process now dies of it, as a shell expects. */
void interrupt_release(void);
