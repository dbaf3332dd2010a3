#include "server/room/heat.h"

#include "server/room/room.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"

static const uint8_t points_by_place[] = {10, 8, 6, 5, 4, 3, 2, 1};

static void enter_phase(Room *room, Phase phase, uint32_t phase_tick)
{
    room->heat.phase = phase;
    room->heat.phase_tick = phase_tick;
    room->news++;
}

static void open_warmup(Room *room)
{
    room->heat.opened = room->tick;
    enter_phase(room, PHASE_WARMUP, room->tick + WARMUP_TICKS);
}

void heat_reset(Room *room)
{
    room->heat.start = 0;
    if (room->heat.enabled)
        open_warmup(room);
    else
        enter_phase(room, PHASE_OPEN, 0);
}

static bool wants_to_race(const Member *member)
{
    if (member->kind == MEMBER_HOUSE_BOT)
        return room_track(member->room)->state != ROUTES_NONE;
    return member->kind == MEMBER_PLAYER && !member->idle && member_is_connected(member);
}

static bool can_enter(const Member *member)
{
    return wants_to_race(member) && member->entry.holds_course;
}

static void begin_countdown(Room *room)
{
    room->heat.start = room->tick + COUNTDOWN_TICKS;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        const bool entrant = can_enter(member);
        member->entry = (Entry){.holds_course = member->entry.holds_course, .entrant = entrant};
        if (entrant) {
            room_begin_run(member, room->heat.start);
            member->active = room->heat.start;
        }
    }
    enter_phase(room, PHASE_COUNTDOWN, room->heat.start);
    ranking_update(room);
}

static void update_warmup(Room *room)
{
    Heat *heat = &room->heat;
    bool anyone = false;
    bool all_ready = true;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        anyone |= can_enter(member);
        if (wants_to_race(member))
            all_ready &= member->entry.holds_course && (member->entry.ready || member->badge.bot);
    }
    /* The timer runs from when there is somebody to race. */
    if (!anyone) {
        heat->opened = 0;
        if (room->tick >= heat->phase_tick)
            enter_phase(room, PHASE_WARMUP, room->tick + WARMUP_TICKS);
    } else if (heat->opened == 0) {
        open_warmup(room);
    } else if (room->vote.decided) {
        return; /* the course is about to change */
    } else if (room->tick >= heat->phase_tick ||
               (all_ready && room->tick >= heat->opened + WARMUP_MIN_TICKS)) {
        begin_countdown(room);
    }
}

bool heat_start_now(Room *room, Error *error)
{
    if (!room->heat.enabled)
        return error_set(error, "the room \"%s\" has no heats", room->name);
    if (room->heat.phase != PHASE_WARMUP)
        return error_set(error, "the room \"%s\" is in a heat already", room->name);
    if (room->vote.decided)
        return error_set(error, "the room \"%s\" is about to change its course", room->name);
    for (uint32_t i = 0; i < room->member_count; i++) {
        if (can_enter(room->members[i])) {
            begin_countdown(room);
            return true;
        }
    }
    return error_set(error, "the room \"%s\" has nobody to race", room->name);
}

uint32_t heat_limit(const Room *room)
{
    const Heat *heat = &room->heat;
    return heat->phase == PHASE_HEAT && heat->phase_tick < room->tick ? heat->phase_tick
                                                                      : room->tick;
}

static bool has_gone_idle(const Member *member)
{
    const uint32_t patience = member_is_silent(member) ? SILENT_TICKS : IDLE_TICKS;
    return member->kind == MEMBER_PLAYER && member->room->tick >= member->active + patience;
}

static bool a_person_is_racing(const Room *room)
{
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (member->entry.entrant && !member->badge.bot && !has_gone_idle(member))
            return true;
    }
    return false;
}

static void close_by(Room *room, uint32_t tick)
{
    if (tick < room->heat.phase_tick)
        enter_phase(room, PHASE_HEAT, tick);
}

void heat_judge(Member *member)
{
    Room *room = member->room;
    const Progress *progress = &member->run.confirmed.progress;
    const uint32_t reached = member->run.start + progress->ticks;
    if (room->heat.phase != PHASE_HEAT || (!progress->finished && reached < room->heat.phase_tick))
        return;
    member->entry.settled = true;
    member->entry.score = ranking_score(member);
    if (!progress->finished)
        member->idle = has_gone_idle(member);
    else if (reached + CHASE_TICKS < room->heat.phase_tick &&
             (!member->badge.bot || (member->kind == MEMBER_PLAYER && !a_person_is_racing(room))))
        close_by(room, reached + CHASE_TICKS);
}

static void begin_podium(Room *room)
{
    ranking_update(room);
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        const uint16_t place = member->entry.place;
        if (place >= 1 && place <= COUNT_OF(points_by_place) && !member->idle)
            member->points += points_by_place[place - 1];
    }
    enter_phase(room, PHASE_PODIUM, room->tick + PODIUM_TICKS);
    ranking_update(room);
    log_line("podium room=%s course=%s entrants=%u", room->name, room_track(room)->course->name,
             room->ranking.table.ranked);
}

/* Nobody should have to wait while the house bots race each other. */
static bool keeps_a_player_waiting(const Room *room)
{
    bool waiting = false;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (member->kind == MEMBER_PLAYER && member->entry.entrant)
            return false;
        waiting |= member->kind == MEMBER_PLAYER && member_is_connected(member) && !member->idle;
    }
    return waiting;
}

static void update_race(Room *room)
{
    bool settled = true;
    bool running = false;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (member->entry.entrant && !member->entry.settled) {
            settled = false;
            running |= !has_gone_idle(member);
        }
    }
    if (settled)
        begin_podium(room);
    else if (!running)
        close_by(room, room->tick);
}

static void end_podium(Room *room)
{
    room->heat.number = (uint8_t)((room->heat.number + 1) % CUP_SIZE);
    for (uint32_t i = 0; room->heat.number == 0 && i < room->member_count; i++)
        room->members[i]->points = 0;
    room_begin_round(room, vote_advance(room));
}

void heat_update(Room *room)
{
    const Heat *heat = &room->heat;
    const bool due = room->tick >= heat->phase_tick;
    if (heat->phase == PHASE_WARMUP && room->vote.decided)
        return; /* the course is about to change */
    if (heat->phase == PHASE_WARMUP)
        update_warmup(room);
    else if (heat->phase == PHASE_PODIUM && due)
        end_podium(room);
    else if (heat->phase == PHASE_OPEN || heat->phase == PHASE_PODIUM)
        return;
    else if (keeps_a_player_waiting(room))
        room_begin_round(room, room->vote.decided ? vote_advance(room) : 0);
    else if (heat->phase == PHASE_HEAT)
        update_race(room);
    else if (due)
        enter_phase(room, PHASE_HEAT, heat->start + ticks_in(room_level(room)->tuning.time_limit));
}

Round heat_round(const Member *member)
{
    const Room *room = member->room;
    const Heat *heat = &room->heat;
    const Course *course = room_track(room)->course;
    Round round = {.number = room->round,
                   .hash = course->hash,
                   .phase = heat->phase,
                   .phase_tick = heat->phase_tick,
                   .heat_start = heat->start,
                   .entrant = member->entry.entrant,
                   .heat = heat->enabled ? (uint8_t)(heat->number + 1) : 0,
                   .cup_size = heat->enabled ? CUP_SIZE : 0};
    text_copy(round.room, sizeof round.room, room->name);
    text_copy(round.course, sizeof round.course, course->name);
    text_copy(round.title, sizeof round.title, course->title);
    return round;
}
