#include "server/room/rotation.h"

#include "server/room/attempts.h"
#include "server/room/member_run.h"
#include "server/room/playable.h"
#include "server/room/presence.h"
#include "server/room/ranking.h"
#include "server/room/roster.h"
#include "server/room/team.h"
#include "server/room/vote.h"
#include "shared/platform/log.h"

#include <string.h>

enum {
    COUNT_EVERY = TICK_HZ / 4,  /* which also bounds how often clients are sent the vote */
    RESULT_TICKS = 2 * TICK_HZ, /* for a finisher to see the result */
    /* How long a run may go unplayed and still be waited for. Players who have voted are kept
     * waiting by it, whereas a change of configuration is in no hurry. */
    VOTE_PATIENCE_TICKS = 10 * TICK_HZ,
    CONFIG_PATIENCE_TICKS = 60 * TICK_HZ,
};

/* Whether a new round would cost a player a run that they are playing, or its result. */
static bool is_run_in_play(const Member *member, uint32_t patience_ticks)
{
    const uint32_t tick = member->room->tick;
    const uint32_t played = presence_last_play(member);
    if (member->kind != MEMBER_PLAYER || member->departed || !member->has_run)
        return false;
    if (member->entry.entrant)
        return true;
    if (member->run->confirmed.progress.finished)
        return tick < member->result_tick + RESULT_TICKS;
    return played > member->run->start && tick < played + patience_ticks;
}

static uint16_t count_runs_in_play(const Room *room, uint32_t begun_by, uint32_t patience_ticks)
{
    uint16_t count = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (member->run->start <= begun_by && member->seat == 0 &&
            is_run_in_play(member, patience_ticks))
            count++;
    }
    return count;
}

bool rotation_must_wait_for(const Member *member)
{
    return is_run_in_play(member, CONFIG_PATIENCE_TICKS);
}

bool rotation_is_changing(const Room *room)
{
    return room->rotation.pending || room->rotation.decided;
}

/* `rotation_count` if it is not there. */
static size_t index_of(const RoomConfig *config, const HostedCourse *hosted)
{
    size_t index = 0;
    while (index < config->rotation_count && config->rotation[index] != hosted)
        index++;
    return index;
}

bool rotation_uses(const Room *room, const HostedCourse *hosted)
{
    const Rotation *rotation = &room->rotation;
    return index_of(&rotation->active, hosted) < rotation->active.rotation_count ||
           index_of(&rotation->latest, hosted) < rotation->latest.rotation_count;
}

/* The vote's count, with the decision if there is one. */
static VoteStatus status_of(const Room *room)
{
    const Rotation *rotation = &room->rotation;
    VoteStatus status = vote_count(room);
    status.decided = rotation->active.rules.no_votes;
    if (!rotation->decided)
        return status;
    status.decided = true;
    status.next = (uint8_t)rotation->next;
    if (room_is_between_heats(room)) {
        status.running = count_runs_in_play(room, rotation->decided_tick, VOTE_PATIENCE_TICKS);
        status.change_by = rotation->decided_tick + VOTE_NOTICE_TICKS +
                           (status.running ? ticks_in(room_level(room)->tuning.time_limit) : 0);
    }
    return status;
}

static bool statuses_equal(const VoteStatus *a, const VoteStatus *b)
{
    return a->count == b->count && a->current == b->current && a->next == b->next &&
           a->decided == b->decided && a->needed == b->needed && a->change_by == b->change_by &&
           a->running == b->running && memcmp(a->votes, b->votes, sizeof a->votes) == 0;
}

static void recount(Room *room)
{
    const VoteStatus status = status_of(room);
    room->rotation.status_version += !statuses_equal(&status, &room->rotation.status);
    room->rotation.status = status;
}

static void reopen_vote(Room *room)
{
    room->rotation.decided = false;
    vote_reset(room);
    recount(room);
}

static void decide(Room *room, size_t next, const char *by)
{
    Rotation *rotation = &room->rotation;
    rotation->decided = true;
    rotation->next = next;
    rotation->decided_tick = room->tick;
    log_line("next room=%s course=%s by=%s", room->name,
             rotation->active.rotation[next]->course->name, by);
    recount(room);
}

bool rotation_skip_to(Room *room, const char *course, Error *error)
{
    const RoomConfig *config = &room->rotation.active;
    char names[CHAT_SIZE] = "";
    for (size_t step = 1; step <= config->rotation_count; step++) {
        const size_t index = (room->rotation.index + step) % config->rotation_count;
        const char *name = config->rotation[index]->course->name;
        if (course ? strcmp(name, course) == 0 : playable_from(room, index) == index) {
            if (!playable_check_course(room, index, error))
                return false;
            decide(room, index, "host");
            return true;
        }
        text_append(names, sizeof names, ", ", name);
    }
    return error_set(error, "the room \"%s\" has no course \"%s\": it has %s", room->name, course,
                     names);
}

void rotation_set_pending(Room *room, const RoomConfig *config)
{
    room->rotation.latest = *config;
    room->rotation.pending = true;
}

/* Where the present course stands in the latest configuration. An edited course keeps its turn,
 * and so does the course of the day. */
static size_t index_in_latest(const Room *room)
{
    const RoomConfig *config = &room->rotation.latest;
    const HostedCourse *hosted = room_course(room); /* NULL in a new room */
    const size_t now = room->rotation.index;
    if (now < config->rotation_count && (config->rotation[now] == hosted ||
                                         (config->daily[now] && room->rotation.active.daily[now])))
        return now;
    const size_t index = index_of(config, hosted);
    if (index < config->rotation_count)
        return index;
    for (size_t i = 0; hosted && i < config->rotation_count; i++)
        if (strcmp(config->rotation[i]->course->name, hosted->course->name) == 0)
            return i;
    return 0;
}

static void apply_latest(Room *room)
{
    Rotation *rotation = &room->rotation;
    const RoomConfig *latest = &rotation->latest;
    const bool relisted = rotation->active.rotation_count != latest->rotation_count ||
                          memcmp(rotation->active.rotation, latest->rotation,
                                 latest->rotation_count * sizeof(HostedCourse *)) != 0;
    rotation->index = index_in_latest(room);
    rotation->active = *latest;
    rotation->pending = false;
    roster_set_bots(room, latest->bots);
    if (relisted) {
        rotation->list_version++;
        rotation->status_version++;
        reopen_vote(room);
    }
}

/* Ends every run, and goes to that course of the rotation, or the next that all can load. */
static void begin_round(Room *room, size_t index)
{
    attempts_end_all(room, ENDING_ROOM_MOVED_ON);
    room->rotation.index = index;
    if (room->rotation.pending)
        apply_latest(room);
    room->rotation.index = playable_from(room, room->rotation.index);
    room->round++;
    room->roster_version++;
    for (uint32_t i = 0; i < room->member_count; i++)
        member_end_run(room->members[i]);
    teams_fit_course(room);
    heat_reset(room);
    reopen_vote(room);
    ranking_update(room);
}

void rotation_begin(Room *room, const RoomConfig *config)
{
    rotation_set_pending(room, config);
    begin_round(room, 0);
}

void rotation_resume_at(Room *room, size_t index)
{
    begin_round(room, index % room->rotation.active.rotation_count);
}

/* An older client that has arrived changes where the room is going, or makes it move on. */
static void follow_clients(Room *room)
{
    const Rotation *rotation = &room->rotation;
    const size_t heading = rotation->decided ? rotation->next : rotation->index;
    const size_t playable = playable_from(room, heading);
    if (playable == heading)
        return;
    room_notify(room, NULL, "Somebody here has an older game, so the room keeps to its courses.");
    if (playable == rotation->index)
        reopen_vote(room);
    else
        decide(room, playable, "older-client");
}

static void follow_vote(Room *room)
{
    const VoteStatus *status = &room->rotation.status;
    follow_clients(room);
    recount(room);
    if (!status->decided && status->needed > 0 && status->next != NO_CHOICE)
        decide(room, status->next, "vote");
    else if (status->change_by != 0 && room->tick >= status->change_by)
        begin_round(room, status->next);
}

/* A configuration that keeps the room's mode and course needs no new round. */
static void follow_config(Room *room)
{
    const Rotation *rotation = &room->rotation;
    if (rotation->latest.heats == rotation->active.heats &&
        rotation->latest.rotation[index_in_latest(room)] == room_course(room)) {
        if (room_is_between_heats(room))
            apply_latest(room);
    } else if (count_runs_in_play(room, UINT32_MAX, CONFIG_PATIENCE_TICKS) == 0) {
        begin_round(room, rotation->index);
    }
}

void rotation_update(Room *room, HeatProgress heat)
{
    const Rotation *rotation = &room->rotation;
    /* A class stays on its task until it is moved on. */
    if (heat == HEAT_COMPLETED && !rotation->active.host_starts)
        begin_round(room, status_of(room).next);
    else if (heat != HEAT_GOES_ON)
        begin_round(room, rotation->decided ? rotation->next : rotation->index);
    else if (room->tick % COUNT_EVERY == 0)
        follow_vote(room);
    if (rotation->pending)
        follow_config(room);
}
