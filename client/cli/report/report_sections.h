/* The charts and the tables that a report shows for each game. */
#pragma once

#include "client/cli/report/report_run.h"

enum { CHARTS_MAX = 6 };

/* A run just after a tick. */
typedef struct {
    const RunState *state;
    const Level *level;
    RunInput input; /* of that tick */
    double seconds; /* since the clock started, without penalties */
} RunSample;

typedef struct {
    const char *title, *note, *x_label, *y_label;
    Vec2 (*read)(const RunSample *sample);
    bool square; /* as in chart_svg.h; otherwise x is time */
} Chart;

#define TIME_LABEL "seconds since the clock started"

typedef struct {
    const char *pilot;      /* the name of the run that a lone one is compared with */
    const char *stage;      /* where a gap is taken */
    const char *marks_note; /* what the rules across the charts mean */
    Chart charts[CHARTS_MAX];
    uint32_t (*mishaps)(const RunState *state);
    const char *mishaps_name;
    /* The table of all runs has these columns after the name, the time and the gap. */
    const char *summary_headings;
    void (*write_summary)(FILE *file, const ReportRun *run);
    /* One run's sections. `reference` is NULL if it has none to be compared with. */
    void (*write_details)(FILE *file, const ReportRun *run, const ReportRun *reference);
    /* What its runs are judged by; may be NULL. */
    void (*write_rules)(FILE *file, const Level *level);
} ReportSections;

extern const ReportSections race_sections, crane_sections;
