/* The report of one run or a comparison of several, as one HTML page that needs no other file and
 * has no script. */
#pragma once

#include "client/cli/report/report_run.h"

/* There are 1 to REPORT_RUNS_MAX replays, verified and of one game. `paths` are their files, whose
 * names tell them apart. A lone run is compared with the pilot's, and several with the first. */
void report_write_html(FILE *file, const Replay *replays, const char *const *paths, size_t count);
