/* The charts and the table that a run's report shows for each game. */
#pragma once

#include "shared/replay/replay.h"

#include <stdio.h>

enum { CHARTS_MAX = 4 };

typedef struct {
    const char *title, *note, *x_label, *y_label;
    Vec2 (*read)(const RunState *state, const Level *level, double seconds);
    bool square; /* as in chart_svg.h; otherwise x is time */
} Chart;

/* A run, and the state that it ends in. */
typedef struct {
    const Replay *replay;
    RunState end;
} RunSeries;

typedef struct {
    const char *pilot;      /* the name of the run that it is compared with */
    const char *marks_note; /* what the rules across the charts mean */
    Chart charts[CHARTS_MAX];
    uint32_t (*mishaps)(const RunState *state);
    const char *mishaps_name;
    const char *table_title;
    /* The table's rows. `pilot` is NULL if there is no finished run to compare with. */
    void (*write_table)(FILE *file, const RunSeries *own, const RunSeries *pilot);
} ReportSections;

extern const ReportSections report_sections[GAME_COUNT];
