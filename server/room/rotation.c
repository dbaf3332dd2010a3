#include "server/room/rotation.h"

#include "server/bots/server_bot.h"
#include "server/room/room.h"

#include <string.h>

/* A run that has had no input for this long has been abandoned. */
enum { ABANDONED_TICKS = 60 * TICK_HZ, RESULT_TICKS = TICK_HZ };

/* `count` if it is not there. */
static size_t index_of(HostedCourse *const *hosted_courses, size_t count,
                       const HostedCourse *hosted)
{
    size_t index = 0;
    while (index < count && hosted_courses[index] != hosted)
        index++;
    return index;
}

bool rotation_uses(const Room *room, const HostedCourse *hosted)
{
    const RoomConfig *next = &room->config;
    return index_of(room->rotation, room->rotation_count, hosted) < room->rotation_count ||
           index_of(next->rotation, next->rotation_count, hosted) < next->rotation_count;
}

bool rotation_must_wait_for(const Member *member)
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

void rotation_set_pending(Room *room, const RoomConfig *config)
{
    room->config = *config;
    room->config_pending = true;
}

static void set_bots(Room *room, uint32_t wanted)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        if (member->kind == MEMBER_SERVER_BOT && !member->departed && count++ >= wanted)
            room_leave(member);
    }
    for (; count < wanted && room->member_count < room->capacity; count++)
        server_bot_add(room, count);
}

/* An edited course keeps its turn. */
static size_t place_in(const RoomConfig *config, const HostedCourse *hosted)
{
    const size_t index = index_of(config->rotation, config->rotation_count, hosted);
    if (index < config->rotation_count)
        return index;
    for (size_t i = 0; hosted && i < config->rotation_count; i++)
        if (strcmp(config->rotation[i]->course->name, hosted->course->name) == 0)
            return i;
    return 0;
}

void rotation_apply(Room *room)
{
    const RoomConfig *config = &room->config;
    if (!room->config_pending)
        return;
    const size_t index = room->rotation_index;
    if (index >= config->rotation_count || config->rotation[index] != room_course(room))
        room->rotation_index = place_in(config, room_course(room));
    const bool relisted = room->rotation_count != config->rotation_count ||
                          memcmp(room->rotation, config->rotation,
                                 config->rotation_count * sizeof(HostedCourse *)) != 0;
    memcpy(room->rotation, config->rotation, sizeof room->rotation);
    room->rotation_count = config->rotation_count;
    room->heat.enabled = config->heats;
    set_bots(room, config->bots);
    room->config_pending = false;
    if (relisted)
        vote_reopen(room);
}

void rotation_update(Room *room)
{
    const RoomConfig *config = &room->config;
    if (!room->config_pending)
        return;
    const HostedCourse *hosted = room_course(room);
    if (config->heats == room->heat.enabled &&
        config->rotation[place_in(config, hosted)] == hosted) {
        if (room->heat.phase == PHASE_OPEN || room->heat.phase == PHASE_WARMUP)
            rotation_apply(room);
        return;
    }
    for (uint32_t i = 0; i < room->member_count; i++)
        if (rotation_must_wait_for(room->members[i]))
            return;
    room_begin_round(room, 0);
}
