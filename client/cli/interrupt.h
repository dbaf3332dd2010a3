/* Lets a long command end cleanly on SIGINT, SIGTERM or SIGHUP. */
#pragma once

#include <stdbool.h>

void interrupt_catch(void);
bool interrupt_received(void);
/* Stops catching them. If one was received, the process now dies of it, as a shell expects. */
void interrupt_release(void);
