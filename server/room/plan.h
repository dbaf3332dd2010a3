/* What a room plays, and how that changes while people are in it. */
#pragma once

#include "server/room/member.h"
#include "server/room/track.h"
#include "shared/base/options.h"

typedef struct {
    bool heats;
    uint32_t bots;
    Track *rotation[WORDS_MAX];
    size_t rotation_count;
} RoomPlan;

/* It takes effect with the next round, or sooner if that cuts no run short. */
void plan_propose(Room *room, const RoomPlan *plan);
/* Once a tick. */
void plan_update(Room *room);
/* Puts the proposal in force, between rounds. The room keeps its course if the plan has it. */
void plan_adopt(Room *room);

/* Whether the room plays the track, or is going to. */
bool plan_uses(const Room *room, const Track *track);
/* Whether a new round would cost the member a run, or the news of its result. */
bool plan_must_wait_for(const Member *member);
