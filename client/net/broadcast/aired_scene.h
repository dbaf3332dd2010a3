/* The standings and the scene of a broadcast, from its runs at the playhead. */
#pragma once

#include "client/game/scene.h"
#include "client/net/broadcast/segment_player.h"

/* The runs that can be seen, by place, with the unranked last. */
typedef struct {
    int count;
    const AiredRun *runs[SEGMENT_CLIPS_MAX];
} RunOrder;

/* A seat of a run. `run` is NULL for nobody. */
typedef struct {
    const AiredRun *run;
    int seat;
} AiredSeat;

RunOrder run_order_of(const SegmentPlayer *player);
AiredSeat run_order_find(const RunOrder *order, const char *name);

/* Whoever speaks for the run: the player in its first seat that is taken. */
const PlayerInfo *aired_run_player(const AiredRun *run);
Partners aired_run_partners(const AiredRun *run);

/* Leaves `ranked` at 0. */
Standings aired_standings(const RunOrder *order, AiredSeat followed, Phase phase);
/* `tick` is the room's. */
void aired_scene(const RunOrder *order, AiredSeat followed, const Course *course, double tick,
                 Scene *scene);
