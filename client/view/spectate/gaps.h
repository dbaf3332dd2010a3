/* Live gaps: how long ago one racer passed the place where another is now. */
#pragma once

#include "client/net/scene.h"

enum { WAKE_MARKS = 1024, WAKES_MAX = 2 * OTHERS_MAX };

typedef struct {
    float x, y;
    float seconds; /* into the heat */
    bool cut;      /* the racer was not seen coming here from the mark before */
} WakeMark;

/* The way that a racer has come, without the attempts that ended in a respawn. */
typedef struct {
    uint16_t slot;
    uint32_t jumps;
    WakeMark now; /* where it was last seen */
    int count;
    WakeMark marks[WAKE_MARKS];
} Wake;

/* All zero knows no gaps. */
typedef struct {
    uint32_t heat_start;
    double seconds; /* into the heat, of the latest scene */
    int count;
    Wake wakes[WAKES_MAX];
} Gaps;

typedef struct {
    uint16_t slot; /* NO_SLOT if there is nobody */
    double seconds;
} Neighbour;

/* Call it with every scene. Outside a race's heat it forgets all, as runs share no start. */
void gaps_record(Gaps *gaps, const Scene *scene, const Round *round);

/* Fails unless `behind` is in sight, at a place that `ahead` was seen to pass. */
bool gaps_between(const Gaps *gaps, uint16_t ahead, uint16_t behind, double *seconds);
/* The racer just ahead of the standings' followed run (`side` -1), or just behind it (+1). */
Neighbour gaps_neighbour(const Gaps *gaps, const Standings *standings, int side);
