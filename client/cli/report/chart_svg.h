/* A line chart, drawn as SVG. */
#pragma once

#include "shared/sim/vec.h"

#include <stddef.h>
#include <stdio.h>

typedef struct {
    Vec2 *points;
    size_t count;
    int pen; /* see report_style.h */
} ChartLine;

/* A labelled rule across the chart. */
typedef struct {
    double x;
    char label[12];
    bool alarming;
} ChartMark;

typedef struct {
    const char *title, *x_label, *y_label; /* plain text, which is escaped */
    const ChartLine *lines;                /* the first is on top; any may be empty */
    size_t line_count;
    const ChartMark *marks; /* in rising x */
    size_t mark_count;
    bool square; /* one scale for both axes, with the origin in the middle */
} ChartSvg;

/* For a page with the report's style sheet. It fills the page's width, and its text does not scale.
 */
void chart_svg_write(FILE *file, const ChartSvg *chart);
