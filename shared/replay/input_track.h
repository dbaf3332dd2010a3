/* An input track: a run's inputs, for all its seats, stored as the ticks at which they change.
 * Scripts, routes and recordings are all input tracks. */
#pragma once

#include "shared/sim/game.h"

typedef struct {
    uint32_t tick;
    RunInput input; /* holds until the next change */
} InputChange;

/* All zero is an empty track, neutral throughout. */
typedef struct {
    InputChange *changes; /* in rising tick */
    size_t count, capacity;
} InputTrack;

/* Sets the input from `tick` on, discarding whatever the track held from there. */
void input_track_set(InputTrack *track, uint32_t tick, RunInput input);
RunInput input_track_at(const InputTrack *track, uint32_t tick);

/* A track whose seat n does what that seat does in `tracks[n]`. */
InputTrack input_track_merge(const InputTrack tracks[SEATS_MAX]);
/* The seats up to the last one that is ever not neutral, and at least 1. */
int input_track_seats(const InputTrack *track);

InputTrack input_track_copy(const InputTrack *track);
/* Leaves it empty. */
void input_track_destroy(InputTrack *track);

/* Plays the track from the start, to the finish or for `ticks`. */
void input_track_play(const InputTrack *track, const Level *level, uint32_t ticks, RunState *state);

/* The same, a tick at a time, for callers that look at each state on the way. */
typedef struct {
    const InputTrack *track;
    const Level *level;
    RunState *state;
    uint32_t ticks;
    size_t next; /* the first change that is still to come */
    RunInput input;
} TrackPlayer;

/* Sets `state` to the level's start. It keeps the three pointers. */
TrackPlayer track_player_start(const InputTrack *track, const Level *level, uint32_t ticks,
                               RunState *state);
/* Steps one tick. Returns false, with no step, once the run has finished or had its `ticks`. */
bool track_player_step(TrackPlayer *player);
