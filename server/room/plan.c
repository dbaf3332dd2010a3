#include "server/room/plan.h"

#include "server/room/house_bot.h"
#include "server/room/room.h"

#include <string.h>

/* A run that has had no input for this long has been abandoned. */
enum { ABANDONED_TICKS = 60 * TICK_HZ, RESULT_TICKS = TICK_HZ };

/* `count` if it is not there. */
static size_t index_of(Track *const *tracks, size_t count, const Track *track)
{
    size_t index = 0;
    while (index < count && tracks[index] != track)
        index++;
    return index;
}

bool plan_uses(const Room *room, const Track *track)
{
    const RoomPlan *next = &room->plan;
    return index_of(room->rotation, room->rotation_count, track) < room->rotation_count ||
           index_of(next->rotation, next->rotation_count, track) < next->rotation_count;
}

bool plan_must_wait_for(const Member *member)
{
    const Room *room = member->room;
    if (member->kind != MEMBER_PLAYER || member->departed || !member->has_run)
        return false;
    if (member->entry.entrant)
        return true;
    if (member->run.confirmed.progress.finished)
        return room->tick < member->result_tick + RESULT_TICKS;
    return member->active >= member->run.start && room->tick < member->active + ABANDONED_TICKS;
}

void plan_propose(Room *room, const RoomPlan *plan)
{
    room->plan = *plan;
    room->replanned = true;
}

static void set_bots(Room *room, uint32_t wanted)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        if (member->kind == MEMBER_HOUSE_BOT && !member->departed && count++ >= wanted)
            room_leave(member);
    }
    for (; count < wanted && room->member_count < room->capacity; count++)
        house_bot_add(room, count);
}

/* An edited course keeps its turn. */
static size_t place_in(const RoomPlan *plan, const Track *track)
{
    const size_t index = index_of(plan->rotation, plan->rotation_count, track);
    if (index < plan->rotation_count)
        return index;
    for (size_t i = 0; track && i < plan->rotation_count; i++)
        if (strcmp(plan->rotation[i]->course->name, track->course->name) == 0)
            return i;
    return 0;
}

void plan_adopt(Room *room)
{
    const RoomPlan *plan = &room->plan;
    if (!room->replanned)
        return;
    const size_t index = room->rotation_index;
    if (index >= plan->rotation_count || plan->rotation[index] != room_track(room))
        room->rotation_index = place_in(plan, room_track(room));
    const bool relisted =
        room->rotation_count != plan->rotation_count ||
        memcmp(room->rotation, plan->rotation, plan->rotation_count * sizeof(Track *)) != 0;
    memcpy(room->rotation, plan->rotation, sizeof room->rotation);
    room->rotation_count = plan->rotation_count;
    room->heat.enabled = plan->heats;
    set_bots(room, plan->bots);
    room->replanned = false;
    if (relisted)
        vote_reopen(room);
}

void plan_update(Room *room)
{
    const RoomPlan *plan = &room->plan;
    if (!room->replanned)
        return;
    const Track *track = room_track(room);
    if (plan->heats == room->heat.enabled && plan->rotation[place_in(plan, track)] == track) {
        if (room->heat.phase == PHASE_OPEN || room->heat.phase == PHASE_WARMUP)
            plan_adopt(room);
        return;
    }
    for (uint32_t i = 0; i < room->member_count; i++)
        if (plan_must_wait_for(room->members[i]))
            return;
    room_begin_round(room, 0);
}
