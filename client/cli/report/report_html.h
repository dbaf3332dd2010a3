/* A run's report, as one HTML page that needs no other file and has no script. */
#pragma once

#include "shared/replay/replay.h"

#include <stdio.h>

/* `replay` has been verified. */
void report_write_html(FILE *file, const Replay *replay);
