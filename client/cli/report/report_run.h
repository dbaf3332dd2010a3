/* The runs that a report shows, and the cells in which its tables name and time them. */
#pragma once

#include "shared/replay/replay.h"

#include <stdio.h>

/* Each has a line of its own: one of 8 colours, in one of 4 patterns. */
enum { REPORT_RUNS_MAX = 32, PILOT_PEN = REPORT_RUNS_MAX, RUN_NAME_SIZE = 2 * AUTHORS_TEXT_SIZE };

typedef struct {
    const Replay *replay;
    char name[RUN_NAME_SIZE]; /* plain text */
    int pen;                  /* picks its line; see report_style.h */
    RunState end;
} ReportRun;

/* Its line's sample and its name. */
void report_write_name(FILE *file, const ReportRun *run);

/* The clock when the run had seated that many boxes or passed that many gates, of which a race's
 * finish is the last. False if it did not get there. */
bool report_clock_at(const ReportRun *run, uint32_t stages, uint32_t *ms);

/* Whether a gap between them means anything: they are on one course, perhaps tuned differently. */
bool report_can_compare(const ReportRun *run, const ReportRun *reference);

/* Each of these writes one <td>. */
void report_write_clock(FILE *file, uint32_t ms);
void report_write_seconds(FILE *file, uint32_t ms);
void report_write_gap(FILE *file, uint32_t ms, uint32_t reference_ms);
void report_write_blank(FILE *file);
/* Two: the reference's clock after that many stages, and the run's gap to it there. */
void report_write_comparison(FILE *file, const ReportRun *run, const ReportRun *reference,
                             uint32_t stages);
