/* A line chart, drawn as SVG. */
#pragma once

#include "shared/sim/vec.h"

#include <stddef.h>
#include <stdio.h>

typedef struct {
    Vec2 *points;
    size_t count;
} Line;

/* A labelled rule across the chart. */
typedef struct {
    double x;
    char label[12];
    bool alarming;
} Mark;

typedef struct {
    const char *title, *x_label, *y_label; /* plain text, which is escaped */
    Line line, reference;                  /* either may be empty */
    const Mark *marks;                     /* in rising x */
    size_t mark_count;
    bool square; /* one scale for both axes, with the origin in the middle */
} Plot;

/* The style sheet that a page with plots needs. */
extern const char plot_style[];

/* One <svg> element, for an HTML page. */
void plot_write(FILE *file, const Plot *plot);
