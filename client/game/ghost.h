/* Ghosts: finished runs, replayed beside the player to race against. */
#pragma once

#include "client/game/playback.h"

typedef struct {
    Replay replay;
    Playback playback;
    uint32_t idle_ticks; /* before its clock started */
} Ghost;

enum { GHOSTS_MAX = 2 };

/* The ghosts to draw beside a scene. Each one's name is its label. */
typedef struct {
    Rival items[GHOSTS_MAX];
    RunState states[GHOSTS_MAX];
    int count;
} Ghosts;

/* How many ticks the run's clock has been going, without penalties. Ghosts keep step with it. */
uint32_t ghost_clock_ticks(const RunState *state, const Level *level);

/* Copies `replay`, which may have come from anyone. Fails unless it is a true finish of the
 * course. */
Ghost *ghost_create(const Replay *replay, CourseHash course, Error *error);
/* Accepts NULL. */
void ghost_destroy(Ghost *ghost);

/* 0 for NULL. */
uint32_t ghost_time(const Ghost *ghost);
/* The ghost's clock where `progress` last had a split. 0 for NULL, or before the first split. */
uint32_t ghost_split(const Ghost *ghost, const Progress *progress);

/* Where it was `tick` ticks after its clock started. It waits at the finish. */
Rival ghost_at(const Ghost *ghost, double tick, RunState *state);
