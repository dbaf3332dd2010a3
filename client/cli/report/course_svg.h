/* A level and a path through it, drawn as SVG. */
#pragma once

#include "shared/replay/input_track.h"

#include <stdio.h>

typedef struct {
    Vec2 *points; /* for each tick from the start, one for each body; release with free */
    size_t count; /* of ticks */
    int bodies;
    bool finished;
} Path;

/* Where the track takes each racer or the load, to the finish or for `ticks`. */
Path path_follow(const InputTrack *track, const Level *level, uint32_t ticks);

typedef struct {
    const Level *level;
    const char *title, *caption; /* plain text, which is escaped */
    Path path;                   /* may be empty */
} CourseSvg;

/* One <svg> element with no ids or style sheet: a whole file, or a part of an HTML page. */
void course_svg_write(FILE *file, const CourseSvg *picture);
