#include "server/room/heat.h"

#include "server/replication/client_view.h"
#include "server/room/presence.h"
#include "server/room/room.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

#include <string.h>

static const uint8_t points_by_place[] = {10, 8, 6, 5, 4, 3, 2, 1};

/* As chat in the server's voice, which every release of the client shows. */
static void tell(const Member *member, const char *text)
{
    if (!member->view)
        return;
    Message message = {MESSAGE_CHAT, .chat = {.sender = SENDER_SERVER}};
    text_copy(message.chat.text, sizeof message.chat.text, text);
    peer_channel_send(member->view->peer_channel, &message);
}

static void enter_phase(Room *room, Phase phase, uint32_t phase_tick)
{
    room->heat.phase = phase;
    room->heat.phase_tick = phase_tick;
    room->round_version++;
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
    if (member->kind == MEMBER_SERVER_BOT)
        return room_course(member->room)->state != ROUTES_NONE;
    return member->kind == MEMBER_PLAYER && !member->idle && member_is_connected(member);
}

static bool can_enter(const Member *member)
{
    return wants_to_race(member) && member->entry.holds_course;
}

static void begin_countdown(Room *room)
{
    room->heat.start = room->tick + COUNTDOWN_TICKS;
    room->heat.start_wanted = false;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        const bool entrant = can_enter(member);
        member->entry = (HeatEntry){.holds_course = member->entry.holds_course, .entrant = entrant};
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
    bool anyone_wants = false;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        anyone |= can_enter(member);
        anyone_wants |= wants_to_race(member);
        if (wants_to_race(member))
            all_ready &= member->entry.holds_course &&
                         (member->entry.ready || member->info.bot || heat->start_wanted);
    }
    heat->start_wanted &= anyone_wants;
    /* The timer runs from when there is somebody to race. */
    if (!anyone) {
        heat->opened = 0;
        if (room->tick >= heat->phase_tick)
            enter_phase(room, PHASE_WARMUP, room->tick + WARMUP_TICKS);
    } else if (heat->opened == 0) {
        open_warmup(room);
    } else if (room->tick >= heat->phase_tick ||
               (all_ready && room->tick >= heat->opened + WARMUP_MIN_TICKS)) {
        begin_countdown(room);
    }
}

static bool is_connected_player(const Member *member)
{
    return member->kind == MEMBER_PLAYER && member_is_connected(member);
}

static bool is_player_entrant(const Member *member)
{
    return member->kind == MEMBER_PLAYER && member->entry.entrant;
}

static bool any_member(const Room *room, bool (*test)(const Member *))
{
    for (uint32_t i = 0; i < room->member_count; i++)
        if (test(room->members[i]))
            return true;
    return false;
}

bool heat_start_now(Room *room, Error *error)
{
    const Phase phase = room->heat.phase;
    if (!room->heat.enabled)
        return error_set(error, "the room \"%s\" has no heats", room->name);
    if ((phase == PHASE_COUNTDOWN || phase == PHASE_HEAT) &&
        (any_member(room, is_player_entrant) || !any_member(room, is_connected_player)))
        return error_set(error, "the room \"%s\" is in a heat already", room->name);
    for (uint32_t i = 0; i < room->member_count; i++)
        room->members[i]->idle = false;
    if (!any_member(room, wants_to_race))
        return error_set(error, "the room \"%s\" has nobody to race", room->name);
    room->heat.start_wanted = true;
    if (phase == PHASE_WARMUP && !room->vote.decided && any_member(room, can_enter))
        begin_countdown(room);
    return true;
}

uint32_t heat_limit(const Room *room)
{
    const Heat *heat = &room->heat;
    return heat->phase == PHASE_HEAT && heat->phase_tick < room->tick ? heat->phase_tick
                                                                      : room->tick;
}

static bool has_gone_idle(const Member *member)
{
    return member->kind == MEMBER_PLAYER && presence_quiet_ticks(member) >= IDLE_TICKS;
}

static bool is_racing_person(const Member *member)
{
    return member->entry.entrant && !member->info.bot && !has_gone_idle(member);
}

static void warn_if_quiet(const Member *member)
{
    if (member->info.bot || presence_quiet_ticks(member) != IDLE_WARNING_TICKS)
        return;
    char text[CHAT_SIZE];
    text_format(text, sizeof text,
                "Still there? Move or chat within %d s, or you forfeit this heat.",
                (IDLE_TICKS - IDLE_WARNING_TICKS) / TICK_HZ);
    tell(member, text);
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
    member->idle = !progress->finished && has_gone_idle(member);
    if (member->idle)
        tell(member, "You were away, so the heats go on without you. Move or chat to race again.");
    else if (progress->finished && reached + CHASE_TICKS < room->heat.phase_tick &&
             (!member->info.bot ||
              (member->kind == MEMBER_PLAYER && !any_member(room, is_racing_person))))
        close_by(room, reached + CHASE_TICKS);
}

/* The standings have room for one leader only. */
static void announce_shared_cup(const Room *room)
{
    const uint16_t points = room->ranking.table.cup_points;
    int winners = 0;
    for (uint32_t i = 0; i < room->member_count; i++)
        winners += ranking_is_in_cup(room->members[i]) && room->members[i]->points == points;
    if (winners < 2 || points == 0)
        return;
    char text[CHAT_SIZE];
    text_format(text, sizeof text, "%d racers share the cup, with %d points each", winners, points);
    const char *separator = ": ";
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (ranking_is_in_cup(member) && member->points == points &&
            strlen(text) + 2 + strlen(member->info.name) < sizeof text) {
            text_append(text, sizeof text, separator, member->info.name);
            separator = ", ";
        }
    }
    for (uint32_t i = 0; i < room->member_count; i++)
        tell(room->members[i], text);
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
    if (room->heat.number + 1 == CUP_SIZE)
        announce_shared_cup(room);
    log_line("podium room=%s course=%s entrants=%u", room->name, room_course(room)->course->name,
             room->ranking.table.ranked);
}

static bool is_waiting_player(const Member *member)
{
    return is_connected_player(member) && !member->idle;
}

/* Nobody should have to wait while the house bots race each other. */
static bool keeps_a_player_waiting(const Room *room)
{
    return !any_member(room, is_player_entrant) && any_member(room, is_waiting_player);
}

/* A finisher waits only for racers of their own priority or a higher one. */
typedef enum { PRIORITY_NONE, PRIORITY_HOUSE_BOT, PRIORITY_BOT, PRIORITY_PERSON } Priority;

static Priority priority_of(const Member *member)
{
    if (member->kind == MEMBER_SERVER_BOT)
        return PRIORITY_HOUSE_BOT;
    return member->info.bot ? PRIORITY_BOT : PRIORITY_PERSON;
}

static void update_race(Room *room)
{
    bool settled = true;
    Priority finished = PRIORITY_NONE;
    Priority running = PRIORITY_NONE;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (!member->entry.entrant)
            continue;
        const Priority priority = priority_of(member);
        if (!member->entry.settled) {
            settled = false;
            warn_if_quiet(member);
            if (!has_gone_idle(member) && priority > running)
                running = priority;
        } else if (member->entry.score.finished && priority > finished) {
            finished = priority;
        }
    }
    if (settled)
        begin_podium(room);
    else if (running == PRIORITY_NONE)
        close_by(room, room->tick);
    else if (running < finished)
        close_by(room, room->tick + BOT_CHASE_TICKS);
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
    const Course *course = room_course(room)->course;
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
