/* The path that a run takes, tick by tick, for drawing. */
#pragma once

#include "shared/replay/input_track.h"

typedef struct {
    Vec2 *points; /* for each tick from the start, one for each body; release with free */
    size_t count; /* of ticks */
    int bodies;
    bool finished;
    int pen; /* its line among several; see report_style.h */
} Path;

/* Where the track takes each racer or the load, to the finish or for `ticks`. */
Path path_follow(const InputTrack *track, const Level *level, uint32_t ticks);
Vec2 *path_point(const Path *path, size_t index, int body);

/* In m/s, over the tick that ends at point `index`. */
double path_speed_at(const Path *path, size_t index, int body);
/* Nothing in the game is this fast, so a step that seems to be is a respawn. */
double path_leap_speed(const Level *level);
/* In m/s, leaving respawns out. It is the top of the scale of colours. */
double path_top_speed(const Path *path, const Level *level);
