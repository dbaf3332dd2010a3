/* Steps the runs of a broadcast through one segment after another, and checks them against the
 * server's states and hashes. */
#pragma once

#include "protocol/broadcast/segment.h"

typedef struct {
    Clip clip; /* without its spans; `players` are those of its last opening */
    InputTrack inputs;
    RunState state, before; /* after `stepped` ticks, and a tick earlier */
    RunInput input;         /* that led from one to the other */
    uint32_t stepped;
    double shown; /* the run's tick at the playhead: within the last that was stepped */
} AiredRun;

typedef enum {
    RUN_FINISHED, /* with the server's own time and hash */
    RUN_MISHAP,   /* a crane's strike, or a racer's fall */
    RUN_DIVERGED, /* from what the server had */
} RunNews;

/* Set the first three; the rest starts as zero. */
typedef struct {
    void (*listener)(void *context, RunNews news, const AiredRun *run);
    void *context;
    const char *only; /* if set, it leaves out the runs that this player has no seat in */

    const Level *level;
    uint32_t tick, ticks; /* as in the segment */
    double share;         /* how much of the segment has been played */
    int count;
    AiredRun *runs[SEGMENT_CLIPS_MAX];
} SegmentPlayer;

/* Drops every run, as before a jump in time. */
void segment_player_clear(SegmentPlayer *player);

/* Goes on to the start of `segment`. A run that does not follow on from the last segment is taken
 * up where it next opens. `level` must last until the next call, or segment_player_clear. */
void segment_player_enter(SegmentPlayer *player, const Segment *segment, const Level *level);
/* Plays on to `share` of the segment, at most 1. */
void segment_player_advance(SegmentPlayer *player, double share);

/* The seat of the player with that name, or -1. */
int aired_run_seat(const AiredRun *run, const char *name);
