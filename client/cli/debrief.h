/* A run's debrief: one HTML page that needs no other file, and has no script. */
#pragma once

#include "shared/files/replay.h"

#include <stdio.h>

/* `replay` has been verified. */
void debrief_write(FILE *file, const Replay *replay);
