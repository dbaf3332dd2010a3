#include "server/room/room.h"

#include "server/room/presence.h"
#include "server/room/ranking.h"
#include "server/room/rotation.h"
#include "server/room/team.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"
#include "shared/platform/log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PREFETCHED_STATE_BYTES = 192 };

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
    free(room->teams.items);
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
                       .teams = room->rotation.active.teams,
                       .min_protocol = rotation_min_protocol(room)};
    text_copy(entry.name, sizeof entry.name, room->name);
    text_copy(entry.course, sizeof entry.course, room_course(room)->course->name);
    return entry;
}

bool room_take_inputs(Member *member, const InputPacket *inputs)
{
    const Room *room = member->room;
    /* Inputs for a run that has been replaced are merely late. */
    if (!inputs->has_run || inputs->run.round != room->round)
        return true;
    if (member->kind != MEMBER_PLAYER)
        return false;
    const uint32_t start = inputs->run.start;
    if (!member->has_run || start != member->run.start) {
        if (member->entry.entrant || (member->has_run && start < member->run.start))
            return true;
        if (llabs((long long)start - room->tick) > INPUT_WINDOW || inputs->first != 0)
            return false;
        member_begin_run(member, start);
    }
    return run_receive(&member->run, inputs, room->tick);
}

void room_note_course_loaded(Member *member, uint8_t round)
{
    member->holds_course |= round == member->room->round;
}

static void submit_finish(Member *member)
{
    FinishedRun finished = {.course = room_course(member->room)->course,
                            .seats = {{.ticket = member->ticket,
                                       .author = {.key = member->keys.key,
                                                  .bot = member->info.bot,
                                                  .date = clock_unix_time()},
                                       .parent = member->keys.parent}},
                            .result = member->result,
                            .inputs = member->run.inputs};
    text_copy(finished.seats[0].author.name, NAME_SIZE, member->info.name);
    member->run.inputs = (InputLog){0};
    records_submit(member->room->records, finished);
}

static void note_finish(Member *member, bool in_heat)
{
    const Room *room = member->room;
    const RunState *state = &member->run.confirmed;
    member->result_tick = room->tick;
    member->result = (Result){.who = member->info,
                              .start = member->run.start,
                              .ticks = state->progress.ticks,
                              .time_ms = state->progress.time_ms,
                              .hash = game_hash(state, room_level(room)),
                              .in_heat = in_heat};
    if (member->kind == MEMBER_SERVER_BOT)
        return;
    member->room->finishes++;
    log_line("finish room=%s course=%s time_ms=%u hash=%016" PRIx64 " name=%s", room->name,
             room_course(room)->course->name, member->result.time_ms, member->result.hash,
             member->info.name);
    submit_finish(member);
}

static void advance_run(Member *member)
{
    const Room *room = member->room;
    const Level *level = room_level(room);
    Run *run = &member->run;
    if (member->entry.entrant && !member->entry.settled) {
        /* The heat's verdict is taken at its closing tick, however late the inputs come. */
        if (run_confirm(run, level, heat_limit(room), room->tick))
            note_finish(member, true);
        heat_judge(member);
    }
    if (run_confirm(run, level, room->tick, room->tick)) {
        note_finish(member, false);
        ranking_note_practice(member);
    }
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
    for (uint32_t i = 0; i < room->member_count; i++) {
        /* Caches go cold between ticks. At 1,000 racers this saves a tenth of the loop's time. */
        if (i + 1 < room->member_count)
            prefetch(room->members[i + 1],
                     offsetof(Member, run.confirmed) + PREFETCHED_STATE_BYTES);
        if (room->members[i]->has_run)
            advance_run(room->members[i]);
    }
    rotation_update(room, heat_update(room));
    if (room->tick % RANKING_EVERY == 0)
        ranking_update(room);
    room->notices_due = room->notice_count;
}
