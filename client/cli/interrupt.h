/* Lets a long command end cleanly on SIGINT or SIGTERM. */
#pragma once

#include <stdbool.h>

void interrupt_catch(void);
bool interrupt_received(void);
