#include "server/room/heat.h"

#include "server/room/attempts.h"
#include "server/room/heat_copies.h"
#include "server/room/heat_results.h"
#include "server/room/member_run.h"
#include "server/room/presence.h"
#include "server/room/ranking.h"
#include "server/room/team.h"
#include "shared/platform/clock.h"
#include "shared/platform/log.h"

#include <string.h>

static void enter_phase(Room *room, Phase phase, uint32_t phase_tick)
{
    room->heat.phase = phase;
    room->heat.phase_tick = phase_tick;
    room->round_version++;
}

static uint32_t warmup_ticks(const Room *room)
{
    const uint32_t seconds = room->rotation.active.rules.warmup_seconds;
    return seconds != 0 ? seconds * TICK_HZ : WARMUP_TICKS;
}

static void open_warmup(Room *room)
{
    room->heat.opened = room->tick;
    enter_phase(room, PHASE_WARMUP, room->tick + warmup_ticks(room));
}

void heat_reset(Room *room)
{
    /* A change of configuration can end a round at its podium. */
    if (room->cup.table.over)
        cup_reset(room);
    room->heat.start = room->heat.flight_start = room->heat.ceremony_start = 0;
    room->heat.lobby = room->heat.untimed = room->heat.called_off = false;
    if (room->rotation.active.heats)
        open_warmup(room);
    else
        enter_phase(room, PHASE_OPEN, 0);
}

/* One partner at the controls is enough to keep a team in the heats. */
static bool team_wants_to_race(const Team *team)
{
    bool awake = false;
    for (int seat = 0; team && seat < SEATS_MAX; seat++) {
        const Member *partner = team->seats[seat];
        if (partner && !partner->connected)
            return false;
        awake |= partner && !partner->presence.idle;
    }
    return awake && team_is_full(team);
}

static bool wants_to_race(const Member *member)
{
    if (!cup_admits(member))
        return false;
    if (member->kind == MEMBER_SERVER_BOT)
        return room_course(member->room)->routes.state != ROUTES_NONE;
    if (member->room->rotation.active.teams)
        return team_wants_to_race(member->team);
    return member->kind == MEMBER_PLAYER && !member->presence.idle && member->connected;
}

static bool can_enter(const Member *member)
{
    for (int seat = 0; member->team && seat < SEATS_MAX; seat++)
        if (member->team->seats[seat] && !member->team->seats[seat]->holds_course)
            return false;
    return wants_to_race(member) && member->holds_course;
}

static bool any_member(const Room *room, bool (*test)(const Member *))
{
    for (uint32_t i = 0; i < room->member_count; i++)
        if (test(room->members[i]))
            return true;
    return false;
}

bool heat_is_ready(const Member *member)
{
    return member->room->heat.phase == PHASE_PODIUM ? member->cup.rematch : member->entry.ready;
}

bool heat_waits_for(const Member *member)
{
    if (member->room->heat.phase == PHASE_PODIUM)
        return member->kind == MEMBER_PLAYER && member->connected && !member->presence.idle &&
               member_sees_gathering(member);
    return !member->info.bot && wants_to_race(member);
}

static bool would_see_flight(const Member *member)
{
    return member_sees_gathering(member) && can_enter(member);
}

/* Returns how long it takes. A course that has just been flown over needs no second look. */
static uint32_t begin_flight(Room *room)
{
    const CourseHash course = room_course(room)->course->hash;
    const uint32_t ticks = room->rotation.active.flight_ticks;
    if (ticks == 0 || course_hash_equal(course, room->heat.flown) ||
        !any_member(room, would_see_flight))
        return 0;
    room->heat.flown = course;
    room->heat.flight_start = room->tick;
    return ticks;
}

static void begin_countdown(Room *room)
{
    room->heat.start = room->tick + begin_flight(room) + COUNTDOWN_TICKS;
    room->heat.date = clock_unix_time() + (room->heat.start - room->tick) / TICK_HZ;
    if (room->heat.number == 0)
        room->heat.cup_id = result_new_cup(room->heat.date);
    room->heat.awaited_until = 0;
    room->heat.start_wanted = room->heat.lobby = room->heat.untimed = false;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        const bool entrant = can_enter(member);
        if (entrant || member_is_sidelined(member))
            attempt_end(member, ENDING_ROOM_MOVED_ON);
        member->entry = (HeatEntry){.entrant = entrant,
                                    .team = entrant && member->team ? member->team->serial : 0};
        ranking_forget(member);
        if (entrant) {
            member_begin_run(member, room->heat.start);
            presence_note_play(member, room->heat.start);
        } else if (member_is_sidelined(member)) {
            member_end_run(member);
        }
    }
    cup_begin_heat(room);
    enter_phase(room, PHASE_COUNTDOWN, room->heat.start);
    ranking_update(room);
}

/* A lobby has no timer until most of its people are ready or have gone quiet. Somebody with an
 * older game, which can show only a timer, starts it too. */
static void update_lobby(Room *room)
{
    Heat *heat = &room->heat;
    uint32_t people = 0, older = 0, ready = 0, active = 0, lately_active = 0;
    const bool possible = room->rotation.active.lobby && heat->number == 0 && !heat->on_hold;
    for (uint32_t i = 0; possible && i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (!heat_waits_for(member))
            continue;
        const uint32_t quiet = room->tick - member->presence.present;
        people++;
        older += !member_sees_gathering(member);
        ready += member->entry.ready;
        active += !member->entry.ready && quiet < LOBBY_PATIENCE_TICKS;
        lately_active += quiet < QUIET_LOBBY_PATIENCE_TICKS;
    }
    heat->lobby = people > older;
    const bool untimed = heat->lobby && older == 0 && !heat->start_wanted &&
                         (ready > 0 ? active >= ready : lately_active > 0);
    if (heat->untimed && !untimed)
        enter_phase(room, PHASE_WARMUP,
                    room->tick + (heat->lobby ? LAST_CALL_TICKS : WARMUP_TICKS));
    else if (untimed && room->tick >= heat->phase_tick)
        enter_phase(room, PHASE_WARMUP, room->tick + WARMUP_TICKS);
    heat->untimed = untimed;
}

static void call_off_cup(Room *room)
{
    room_notify(room, NULL, "Too few racers are left for the knockout, so a new cup begins.");
    cup_reset(room);
}

static bool is_connected_player(const Member *member)
{
    return member->kind == MEMBER_PLAYER && member->connected;
}

static bool is_awaited(const Member *member)
{
    return member->kind == MEMBER_PLAYER && member->cup.entered && member->cup.out_in == 0 &&
           !(member->connected && member->holds_course);
}

/* A tournament's wait for its players runs from when the first is back. */
static void update_hold(Room *room)
{
    Heat *heat = &room->heat;
    const RoomConfig *config = &room->rotation.active;
    if (heat->awaited_until != 0 && config->tournament && !any_member(room, is_connected_player))
        heat_await_players(room);
    const bool awaits = room->tick < heat->awaited_until && any_member(room, is_awaited);
    const bool on_hold =
        heat->paused ||
        (!heat->start_wanted && (config->host_starts || config->rules.referee_starts || awaits));
    room->round_version += on_hold != heat->on_hold;
    heat->on_hold = on_hold;
}

void heat_await_players(Room *room)
{
    room->heat.awaited_until =
        room->tick + (room->rotation.active.tournament ? RETURN_TICKS : WARMUP_TICKS);
}

static void update_warmup(Room *room)
{
    Heat *heat = &room->heat;
    update_hold(room);
    if (!heat->on_hold && cup_is_deserted(room)) {
        call_off_cup(room);
        open_warmup(room);
    }
    update_lobby(room);
    bool anyone = false;
    bool all_ready = true;
    uint32_t racers = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        anyone |= can_enter(member);
        racers += wants_to_race(member);
        if (wants_to_race(member))
            all_ready &= member->holds_course &&
                         (member->entry.ready || member->info.bot || heat->start_wanted);
    }
    cup_expect(room, racers);
    heat->start_wanted &= racers > 0;
    /* The timer runs from when there is somebody to race, and nothing holds the room. */
    if (!anyone || heat->on_hold) {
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

static bool is_player_entrant(const Member *member)
{
    return member->kind == MEMBER_PLAYER && member->entry.entrant;
}

static bool is_loading(const Member *member)
{
    return wants_to_race(member) && !can_enter(member);
}

bool heat_start_now(Room *room, Error *error)
{
    const Phase phase = room->heat.phase;
    const RoomConfig *config = &room->rotation.active;
    if (!config->heats)
        return error_set(error, "the room \"%s\" has no heats", room->name);
    if (room->heat.paused)
        return error_set(error, "the room \"%s\" is paused: resume it first", room->name);
    if ((phase == PHASE_COUNTDOWN || phase == PHASE_HEAT) &&
        (any_member(room, is_player_entrant) || !any_member(room, is_connected_player)))
        return error_set(error, "the room \"%s\" is in a heat already", room->name);
    for (uint32_t i = 0; i < room->member_count; i++)
        presence_set_idle(room->members[i], false);
    if (!any_member(room, wants_to_race))
        return error_set(error, "the room \"%s\" has nobody to race", room->name);
    room->heat.start_wanted = true;
    /* A class or a tournament waits for those who are still loading the course. */
    if (phase == PHASE_WARMUP && !room->rotation.decided && any_member(room, can_enter) &&
        !((config->host_starts || config->tournament) && any_member(room, is_loading)))
        begin_countdown(room);
    return true;
}

bool heat_set_paused(Room *room, bool paused, Error *error)
{
    if (!room->rotation.active.heats)
        return error_set(error, "the room \"%s\" has no heats", room->name);
    if (room->heat.paused == paused)
        return error_set(error, "the room \"%s\" is %s", room->name,
                         paused ? "paused already" : "not paused");
    room->heat.paused = paused;
    room->heat.start_wanted = false;
    room_notify(room, NULL,
                paused ? "The room is paused: no new heat begins until a referee resumes it."
                       : "The pause is over.");
    return true;
}

bool heat_call_off(Room *room, Error *error)
{
    if (room->heat.phase != PHASE_COUNTDOWN && room->heat.phase != PHASE_HEAT)
        return error_set(error, "the room \"%s\" has no heat under way", room->name);
    room->heat.called_off = true;
    return true;
}

void heat_note_ready(Member *member, uint8_t round)
{
    member->entry.ready |= round == member->room->round;
    presence_note(member);
}

void heat_note_unready(Member *member, uint8_t round)
{
    member->entry.ready &= round != member->room->round;
    presence_note(member);
}

void heat_note_rematch(Member *member, uint8_t round)
{
    member->cup.rematch |= round == member->room->round && member->room->cup.table.over;
    presence_note(member);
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
    if (member->info.bot || member->room->rotation.active.host_starts ||
        presence_quiet_ticks(member) != IDLE_WARNING_TICKS)
        return;
    char text[CHAT_SIZE];
    text_format(text, sizeof text,
                "Still there? Move or chat within %d s, or you forfeit this heat.",
                (IDLE_TICKS - IDLE_WARNING_TICKS) / TICK_HZ);
    room_notify(member->room, member, text);
}

static void close_by(Room *room, uint32_t tick)
{
    if (tick < room->heat.phase_tick)
        enter_phase(room, PHASE_HEAT, tick);
}

bool heat_stop_now(Room *room, Error *error)
{
    if (room->heat.phase != PHASE_HEAT)
        return error_set(error, "the room \"%s\" has no heat under way", room->name);
    close_by(room, room->tick);
    return true;
}

void heat_judge(Member *member)
{
    Room *room = member->room;
    const Progress *progress = &member->run->confirmed.progress;
    const uint32_t reached = member->run->start + progress->ticks;
    if (room->heat.phase != PHASE_HEAT || (!progress->finished && reached < room->heat.phase_tick))
        return;
    member->entry.settled = true;
    ranking_note_score(member);
    attempt_end(member, ENDING_HEAT_CLOSED);
    if (room->rotation.active.host_starts)
        return;
    presence_set_idle(member, !progress->finished && has_gone_idle(member));
    if (member->presence.idle)
        room_notify(room, member,
                    "You were away, so the heats go on without you. Move or chat to race again.");
    else if (progress->finished && reached + CHASE_TICKS < room->heat.phase_tick &&
             (!member->info.bot ||
              (member->kind == MEMBER_PLAYER && !any_member(room, is_racing_person))))
        close_by(room, reached + CHASE_TICKS);
}

/* The standings can name only one cup leader, so a tie is announced in words. */
static void announce_shared_cup(Room *room)
{
    const uint16_t points = room->ranking.table.cup_points;
    int winners = 0;
    for (uint32_t i = 0; i < room->member_count; i++)
        winners += ranking_is_in_cup(room->members[i]) && room->members[i]->points == points;
    if (winners < 2 || points == 0 || cup_size(room) == 1)
        return;
    char text[CHAT_SIZE];
    text_format(text, sizeof text, "%d %s share the cup, with %d points each", winners,
                room->rotation.active.teams ? "players" : "racers", points);
    const char *separator = ": ";
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (ranking_is_in_cup(member) && member->points == points &&
            strlen(text) + 2 + strlen(member->info.name) < sizeof text) {
            text_append(text, sizeof text, separator, member->info.name);
            separator = ", ";
        }
    }
    room_notify(room, NULL, text);
}

static void plan_ceremony(Room *room)
{
    const uint32_t ticks = room->rotation.active.ceremony_ticks;
    if (ticks == 0 || !any_member(room, heat_waits_for))
        return;
    room->heat.ceremony_start = room->heat.phase_tick;
    room->heat.phase_tick += ticks;
}

static void plan_vote(Room *room)
{
    const RoomConfig *config = &room->rotation.active;
    if (room->heat.ceremony_start == 0 && config->rotation_count > 1 &&
        any_member(room, heat_waits_for))
        room->heat.phase_tick += config->vote_ticks;
}

static void begin_podium(Room *room)
{
    ranking_update(room);
    cup_score_heat(room);
    heat_results_store(room);
    enter_phase(room, PHASE_PODIUM, room->tick + PODIUM_TICKS);
    room->heat.podium_shown = room->heat.phase_tick;
    ranking_update(room);
    if (room->cup.table.over) {
        announce_shared_cup(room);
        plan_ceremony(room);
    }
    plan_vote(room);
    log_line("podium room=%s course=%s entrants=%u", room->name, room_course(room)->course->name,
             room->ranking.table.ranked);
}

static bool is_waiting_player(const Member *member)
{
    return is_connected_player(member) && !member->presence.idle && member->cup.out_in == 0;
}

/* Nobody should have to wait while the server bots race each other, unless they have put that
 * player out of a knockout. */
static bool keeps_a_player_waiting(const Room *room)
{
    return !any_member(room, is_player_entrant) && any_member(room, is_waiting_player);
}

/* A finisher waits only for racers of their own priority or a higher one. */
typedef enum { PRIORITY_NONE, PRIORITY_SERVER_BOT, PRIORITY_BOT, PRIORITY_PERSON } Priority;

static Priority priority_of(const Member *member)
{
    if (member->kind == MEMBER_SERVER_BOT)
        return PRIORITY_SERVER_BOT;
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
        } else if (member->rank.score.finished && priority > finished) {
            finished = priority;
        }
    }
    if (settled && !heat_copies_are_pending(room))
        begin_podium(room);
    if (settled || room->rotation.active.host_starts)
        return;
    if (running == PRIORITY_NONE)
        close_by(room, room->tick);
    else if (running < finished)
        close_by(room, room->tick + BOT_CHASE_TICKS);
}

static bool holds_podium(const Member *member)
{
    const bool in_ceremony = member->room->heat.ceremony_start != 0;
    return heat_waits_for(member) && !(in_ceremony ? member->cup.rematch : member->vote.cast);
}

static bool is_podium_over(const Room *room)
{
    const Heat *heat = &room->heat;
    if (room->tick >= heat->phase_tick)
        return true;
    return room->tick >= heat->podium_shown &&
           (heat->start_wanted || !any_member(room, holds_podium));
}

static void end_podium(Room *room)
{
    if (room->cup.table.over)
        cup_reset(room);
    else
        room->heat.number++;
}

static uint32_t longest_heat(const Room *room)
{
    const uint32_t ticks = room->rotation.active.heat_ticks;
    return ticks != 0 ? ticks : ticks_in(room_level(room)->tuning.time_limit);
}

static bool is_entrant(const Member *member)
{
    return member->entry.entrant;
}

static bool is_deserted_tournament(const Room *room)
{
    return room->rotation.active.tournament && !any_member(room, is_entrant);
}

HeatProgress heat_update(Room *room)
{
    const Heat *heat = &room->heat;
    const bool due = room->tick >= heat->phase_tick;
    const bool racing = heat->phase == PHASE_COUNTDOWN || heat->phase == PHASE_HEAT;
    /* A tournament's heat that all its players have left is no result. */
    if (racing && (heat->called_off || is_deserted_tournament(room)))
        return HEAT_ABANDONED;
    if (racing && keeps_a_player_waiting(room)) {
        if (cup_is_knockout(room))
            cup_reset(room);
        return HEAT_ABANDONED;
    }
    if (heat->phase == PHASE_PODIUM && is_podium_over(room)) {
        end_podium(room);
        return HEAT_COMPLETED;
    }
    /* The warm-up stands still while the course is about to change. */
    if (heat->phase == PHASE_WARMUP && !room->rotation.decided)
        update_warmup(room);
    else if (heat->phase == PHASE_HEAT)
        update_race(room);
    else if (heat->phase == PHASE_COUNTDOWN && due)
        enter_phase(room, PHASE_HEAT, heat->start + longest_heat(room));
    return HEAT_GOES_ON;
}

/* It stays true while a start that has been given waits for somebody to load the course. */
static bool waits_for_host(const Room *room)
{
    const RoomConfig *config = &room->rotation.active;
    return config->host_starts || (room->heat.phase == PHASE_WARMUP &&
                                   (room->heat.on_hold || config->rules.referee_starts));
}

Round heat_room_round(const Room *room)
{
    const Heat *heat = &room->heat;
    const Course *course = room_course(room)->course;
    const bool heats = room->rotation.active.heats;
    Round round = {.number = room->round,
                   .hash = course->hash,
                   .phase = heat->phase,
                   .phase_tick = heat->phase_tick,
                   .heat_start = heat->start,
                   .heat = heats ? (uint8_t)(heat->number + 1) : 0,
                   .cup_size = heats ? cup_size(room) : 0,
                   .host_starts = waits_for_host(room)};
    text_copy(round.room, sizeof round.room, room->name);
    text_copy(round.course, sizeof round.course, course->name);
    text_copy(round.title, sizeof round.title, course->title);
    return round;
}

Round heat_round(const Member *member)
{
    Round round = heat_room_round(member->room);
    round.entrant = member->entry.entrant;
    return round;
}
