/* A line chart, drawn as SVG. */
#pragma once

#include "shared/sim/vec.h"

#include <stddef.h>
#include <stdio.h>

typedef struct {
    Vec2 *points;
    size_t count;
} ChartLine;

/* A labelled rule across the chart. */
typedef struct {
    double x;
    char label[12];
    bool alarming;
} ChartMark;

typedef struct {
    const char *title, *x_label, *y_label; /* plain text, which is escaped */
    ChartLine line, reference;             /* either may be empty */
    const ChartMark *marks;                /* in rising x */
    size_t mark_count;
    bool square; /* one scale for both axes, with the origin in the middle */
} ChartSvg;

/* The style sheet that a page with charts needs. */
extern const char chart_svg_style[];

/* One <svg> element, for an HTML page. */
void chart_svg_write(FILE *file, const ChartSvg *chart);
