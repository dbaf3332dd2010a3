/* Live gaps: how long ago one racer passed the place where another is now. */
#pragma once

#include "client/game/scene.h"

enum { PATH_POINTS_MAX = 1024, PATHS_MAX = 2 * OTHERS_MAX };

typedef struct {
    float x, y;
    float seconds; /* into the heat */
    bool cut;      /* the racer was not seen coming here from the point before */
} PathPoint;

/* The path that a racer has taken, without the attempts that ended in a respawn. */
typedef struct {
    uint16_t slot;
    uint32_t teleports;
    PathPoint now; /* where it was last seen */
    int count;
    PathPoint points[PATH_POINTS_MAX];
} PathHistory;

/* All zero knows no gaps. */
typedef struct {
    uint32_t heat_start;
    double seconds; /* into the heat, of the latest scene */
    int count;
    PathHistory paths[PATHS_MAX];
} TimeGaps;

typedef struct {
    uint16_t slot; /* NO_SLOT if there is nobody */
    double seconds;
} Neighbour;

/* Call it with every scene. Outside a race's heat it forgets all, as runs share no start. */
void time_gaps_record(TimeGaps *gaps, const Scene *scene, const Round *round);

/* Fails unless `behind` is in sight, at a place that `ahead` was seen to pass. */
bool time_gaps_between(const TimeGaps *gaps, uint16_t ahead, uint16_t behind, double *seconds);
/* The racer just ahead of the standings' followed run (`side` -1), or just behind it (+1). */
Neighbour time_gaps_neighbour(const TimeGaps *gaps, const Standings *standings, int side);
