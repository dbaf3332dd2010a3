/* A level and a path through it, drawn as SVG. */
#pragma once

#include "client/cli/report/path.h"

#include <stdio.h>

typedef struct {
    const Level *level;
    const char *title, *caption; /* plain text, which is escaped */
    Path path;                   /* may be empty */
} CourseSvg;

/* One <svg> element with no ids or style sheet: a whole file. */
void course_svg_write(FILE *file, const CourseSvg *picture);

/* The rest is for a page that lays the picture out itself, and places the badges. */

typedef struct {
    const Level *level;
    const Path *paths; /* a lone one is coloured by speed */
    size_t path_count;
} CourseDrawing;

enum { BADGE_HEIGHT = 20 };

typedef struct {
    Vec2 point; /* in the course */
    const char *colour;
    char text[32];
} Badge;

typedef struct {
    Badge *items; /* release with free */
    size_t count, capacity;
} Badges;

Bounds course_svg_extent(const CourseDrawing *drawing);
/* An <svg> element that fills its parent with `part` of the course. It has no text: that is
 * returned, for all of the course. */
Badges course_svg_write_part(FILE *file, const CourseDrawing *drawing, Bounds part);

/* In pixels. */
double badge_width(const Badge *badge);
/* Just above `at`, which is in pixels. */
void badge_write(FILE *file, const Badge *badge, Vec2 at);
