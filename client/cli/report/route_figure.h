/* A course with the paths of runs on it, for a report. A long course is cut into rows, and labels
 * keep their size, so that it can be read on a phone and on paper. */
#pragma once

#include "client/cli/report/report_run.h"

/* The runs are on one course. A lone path is coloured by speed, and several by their pens. */
void route_figure_write(FILE *file, const ReportRun *const *runs, size_t count);
