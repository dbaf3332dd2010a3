/* What a room plays, and how that changes while people are in it. */
#pragma once

#include "server/room/hosted_course.h"
#include "server/room/member.h"
#include "shared/base/options.h"

typedef struct {
    bool heats;
    uint32_t bots;
    HostedCourse *rotation[STRING_LIST_MAX];
    size_t rotation_count;
} RoomConfig;

/* It takes effect with the next round, or sooner if that cuts no run short. */
void rotation_set_pending(Room *room, const RoomConfig *config);
/* Once a tick. */
void rotation_update(Room *room);
/* Puts the proposal in force, between rounds. The room keeps its course if the plan has it. */
void rotation_apply(Room *room);

/* Whether the room plays the track, or is going to. */
bool rotation_uses(const Room *room, const HostedCourse *hosted);
/* Whether a new round would cost the member a run, or the news of its result. */
bool rotation_must_wait_for(const Member *member);
