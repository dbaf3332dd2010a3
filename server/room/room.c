#include "server/room/room.h"

#include "server/room/announcer.h"
#include "server/room/attempts.h"
#include "server/room/closest_finish.h"
#include "server/room/gathering.h"
#include "server/room/heat_copies.h"
#include "server/room/heat_results.h"
#include "server/room/member_run.h"
#include "server/room/playable.h"
#include "server/room/presence.h"
#include "server/room/qualifying.h"
#include "server/room/ranking.h"
#include "server/room/rotation.h"
#include "server/room/team.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"
#include "shared/platform/log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

Room *room_create(const RoomDef *def, uint32_t tick)
{
    Room *room = allocate(1, sizeof *room);
    text_copy(room->name, sizeof room->name, def->name);
    room->records = def->records;
    room->tick = tick;
    room->capacity = def->capacity < NO_SLOT ? def->capacity : NO_SLOT;
    room->members = allocate(room->capacity, sizeof(Member *));
    room->slots = allocate(room->capacity, sizeof(Member *));
    room->ranking.order = allocate(room->capacity, sizeof(Member *));
    rotation_begin(room, def->config);
    return room;
}

void room_destroy(Room *room)
{
    roster_clear(room);
    closest_clear(room);
    heat_results_clear(room);
    free(room->teams.items);
    free(room->qualifying.times);
    free(room->notices);
    free(room->ranking.order);
    free(room->members);
    free(room->slots);
    free(room);
}

RoomEntry room_entry(const Room *room)
{
    const RosterCount count = roster_count(room);
    RoomEntry entry = {.game = kit_game(room_level(room)->kit),
                       .heats = room->rotation.active.heats,
                       .players = (uint16_t)count.players,
                       .spectators = (uint16_t)count.spectators,
                       .min_protocol = playable_min_protocol(room)};
    text_copy(entry.name, sizeof entry.name, room->name);
    text_copy(entry.course, sizeof entry.course, room_course(room)->course->name);
    return entry;
}

static bool is_for_present_run(const Member *member, const InputPacket *inputs)
{
    return member->has_run && inputs->has_run && inputs->run.round == member->room->round &&
           inputs->run.start == member->run->start;
}

bool room_take_inputs(Member *member, const InputPacket *inputs)
{
    const Room *room = member->room;
    /* Inputs for a run that has been replaced are merely late. */
    if (!inputs->has_run || inputs->run.round != room->round)
        return true;
    if (member->kind != MEMBER_PLAYER)
        return false;
    if (member_is_sidelined(member))
        return true;
    if (level_seats(room_level(room)) > 1)
        return !is_for_present_run(member, inputs) ||
               run_receive(member->run, member->run_seat, inputs, room->tick);
    const uint32_t start = inputs->run.start;
    if (!member->has_run || start != member->run->start) {
        if (member->entry.entrant || (member->has_run && start < member->run->start))
            return true;
        if (llabs((long long)start - room->tick) > INPUT_WINDOW || inputs->first != 0)
            return false;
        member_begin_run(member, start);
    }
    return run_receive(member->run, 0, inputs, room->tick);
}

void room_take_restart(Member *member, const InputPacket *inputs)
{
    if (member->team_run && is_for_present_run(member, inputs) &&
        member->room->tick >= member->run->start)
        member_start_team(member);
}

void room_note_course_loaded(Member *member, uint8_t round)
{
    member->holds_course |= round == member->room->round;
}

static void submit_finish(Member *member)
{
    Run *run = member->run;
    FinishedRun finished = {.course = room_course(member->room)->course,
                            .result = member->result,
                            .inputs = run->inputs,
                            .hold_copies = member->room->rotation.latest.hold_copies,
                            .routes = room_course(member->room)->routes.by_skill};
    for (int seat = 0; seat < run->seat_count; seat++) {
        const Member *player = member_in_seat(member, seat);
        if (!player) /* a record needs all its authors */
            return;
        finished.seats[seat] = (FinishedSeat){
            .ticket = player->ticket,
            .author = {.key = player->keys.key, .bot = player->info.bot, .date = clock_unix_time()},
            .parent = player->keys.parent,
            .driver = player->driver};
        text_copy(finished.seats[seat].author.name, NAME_SIZE, player->info.name);
    }
    run->inputs = (InputLog){0};
    const bool checked = records_submit(member->room->records, finished);
    for (int seat = 0; checked && seat < run->seat_count; seat++)
        heat_copies_expect(member_in_seat(member, seat));
}

static Partners partners_of(const Member *member)
{
    const Crew crew = member_crew(member);
    Partners partners = {0};
    for (int seat = 0; seat < crew.count; seat++)
        if (seat != crew.seat && crew.slots[seat] != NO_SLOT)
            partners.slots[partners.count++] = crew.slots[seat];
    return partners;
}

static void note_finish(Member *member, bool in_heat)
{
    Room *room = member->room;
    const Run *run = member->run;
    const RunState *state = &run->confirmed;
    attempt_end(member, ENDING_FINISHED);
    bool counts = false;
    for (int seat = 0; seat < run->seat_count; seat++) {
        Member *player = member_in_seat(member, seat);
        if (!player)
            continue;
        player->result_tick = room->tick;
        player->result = (Result){.who = member_shown_info(player),
                                  .start = run->start,
                                  .ticks = state->progress.ticks,
                                  .time_ms = state->progress.time_ms,
                                  .hash = game_hash(state, room_level(room)),
                                  .in_heat = in_heat,
                                  .partners = partners_of(player)};
        if (in_heat)
            closest_note_finish(player);
        else
            ranking_note_practice(player);
        if (player->kind == MEMBER_SERVER_BOT)
            continue;
        counts = true;
        qualifying_note_finish(player);
        log_line("finish room=%s course=%s time_ms=%u hash=%016" PRIx64 " name=%s", room->name,
                 room_course(room)->course->name, player->result.time_ms, player->result.hash,
                 player->info.name);
    }
    if (!counts)
        return;
    room->finishes++;
    submit_finish(member);
}

static bool awaits_verdict(const Member *member)
{
    return member && member->entry.entrant && !member->entry.settled;
}

/* A team's run is stepped for the first of its members to come here, and then has nothing left to
 * do in this tick. */
static void advance_run(Member *member)
{
    const Room *room = member->room;
    const Level *level = room_level(room);
    Run *run = member->run;
    bool in_heat = false;
    for (int seat = 0; seat < run->seat_count; seat++)
        in_heat |= awaits_verdict(member_in_seat(member, seat));
    /* The heat's verdict is taken at its closing tick, however late the inputs come. */
    if (in_heat && run_confirm(run, level, heat_limit(room), room->tick))
        note_finish(member, true);
    for (int seat = 0; in_heat && seat < run->seat_count; seat++)
        if (awaits_verdict(member_in_seat(member, seat)))
            heat_judge(member_in_seat(member, seat));
    if (run_confirm(run, level, room->tick, room->tick))
        note_finish(member, false);
    run_extrapolate(run, level, room->tick);
    presence_update(member);
}

static void drop_sent_notices(Room *room)
{
    room->notice_count -= room->notices_due;
    if (room->notice_count > 0)
        memmove(room->notices, room->notices + room->notices_due,
                room->notice_count * sizeof(RoomNotice));
}

void room_tick(Room *room)
{
    room->tick++;
    drop_sent_notices(room);
    roster_update(room);
    teams_update(room);
    if (level_seats(room_level(room)) > 1)
        for (uint32_t i = 0; i < room->member_count; i++)
            if (!room->members[i]->has_run)
                member_start_team(room->members[i]);
    for (uint32_t i = 0; i < room->member_count; i++) {
        /* Memory takes about as long to answer as two members take to step. */
        if (i + 4 < room->member_count) {
            member_prefetch(room->members[i + 4]);
            member_prefetch_inputs(room->members[i + 2]);
        }
        if (room->members[i]->has_run)
            advance_run(room->members[i]);
    }
    rotation_update(room, heat_update(room));
    if (room->tick % RANKING_EVERY == 0)
        ranking_update(room);
    cup_update(room);
    gathering_update(room);
    announcer_update(room);
    room->notices_due = room->notice_count;
}
