/* Replay playback. Keyframes make seeking as quick backwards as forwards. */
#pragma once

#include "client/game/scene.h"
#include "shared/replay/replay.h"

typedef struct {
    const Replay *replay;
    /* What the inputs really do, whatever the replay claims. */
    Progress end;
    uint32_t stage_ticks[CHECKPOINTS_MAX]; /* when each stage was reached, up to end.stage */

    double tick;    /* the playhead, from 0 to end.ticks */
    int speed_step; /* the speed is two to this power */
    bool paused;

    RunState *keyframes;
} Playback;

/* Starts at the beginning, playing. The replay must outlive it. */
Playback playback_create(const Replay *replay);
void playback_destroy(Playback *playback);

/* Moves the playhead unless it is paused, and pauses at the end. */
void playback_elapse(Playback *playback, double seconds);
/* At the end, plays again from the beginning. */
void playback_toggle(Playback *playback);
/* Stays within the run. */
void playback_seek(Playback *playback, double tick);
/* Pauses on the next whole tick (+1) or the one before (-1). */
void playback_step(Playback *playback, int direction);
/* Doubles the speed (+1) or halves it (-1), between an eighth and eight times. */
void playback_shift(Playback *playback, int direction);

/* The run at `tick`, from 0 to end.ticks, with the input that led there. */
void playback_scene(const Playback *playback, double tick, Scene *scene);
