#include "server/room/room.h"

#include "server/bots/server_bot.h"
#include "server/replication/snapshot_sender.h"
#include "server/room/presence.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* About 8 MB a second, however many clients want a new course at once. */
enum { CHUNKS_PER_TICK = 128 };

Room *room_create(const RoomDef *def, uint32_t tick)
{
    Room *room = allocate(1, sizeof *room);
    text_copy(room->name, sizeof room->name, def->name);
    room->records = def->records;
    room->tick = tick;
    room->capacity = def->capacity < NO_SLOT ? def->capacity : NO_SLOT;
    room->members = allocate(room->capacity, sizeof(Member *));
    room->slots = allocate(room->capacity, sizeof(Member *));
    ranking_create(&room->ranking, room->capacity);
    snapshot_history_create(&room->history, room->capacity);
    rotation_set_pending(room, def->config);
    room_begin_round(room, 0);
    vote_reopen(room);
    return room;
}

static void remove_member(Member *member)
{
    Room *room = member->room;
    uint32_t index = 0;
    while (room->members[index] != member)
        index++;
    memmove(&room->members[index], &room->members[index + 1],
            (--room->member_count - index) * sizeof(Member *));
    room->slots[member->info.slot] = NULL;
    room->departed -= member->departed;
    room->roster_version++;
    client_view_destroy(member->view);
    run_destroy(&member->run);
    free(member);
}

void room_destroy(Room *room)
{
    while (room->member_count > 0)
        remove_member(room->members[room->member_count - 1]);
    snapshot_history_destroy(&room->history);
    ranking_destroy(&room->ranking);
    free(room->members);
    free(room->slots);
    free(room);
}

HostedCourse *room_course(const Room *room)
{
    return room->rotation[room->rotation_index];
}

const Level *room_level(const Room *room)
{
    return &room_course(room)->course->level;
}

RoomEntry room_entry(const Room *room)
{
    RoomEntry entry = {.game = kit_game(room_level(room)->kit), .heats = room->heat.enabled};
    text_copy(entry.name, sizeof entry.name, room->name);
    text_copy(entry.course, sizeof entry.course, room_course(room)->course->name);
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (member->view && member->kind == MEMBER_SPECTATOR)
            entry.spectators++;
        else if (member->view)
            entry.players++;
    }
    return entry;
}

/* Forgets the longest-standing of those who are kept only for their points. */
static bool free_a_slot(Room *room)
{
    for (uint32_t i = 0; i < room->member_count; i++) {
        if (room->members[i]->departed && !room->members[i]->has_run) {
            remove_member(room->members[i]);
            return true;
        }
    }
    return false;
}

Member *room_join(Room *room, MemberKind kind, const char *name, bool bot,
                  PeerChannel *peer_channel)
{
    if (room->member_count == room->capacity && !free_a_slot(room))
        return NULL;
    uint16_t slot = 0;
    while (room->slots[slot])
        slot++;
    Member *member = allocate(1, sizeof *member);
    member->room = room;
    member->kind = kind;
    member->info = (PlayerInfo){.slot = slot, .bot = bot};
    text_copy(member->info.name, sizeof member->info.name, name);
    member->serial = ++room->serials;
    member->runs_begun = member->serial; /* so that no path is drawn from the slot's last holder */
    member->joined = member->active = member->present = room->tick;
    room->slots[slot] = member;
    room->slots_used += slot == room->slots_used;
    room->members[room->member_count++] = member;
    if (peer_channel)
        member->view = client_view_create(member, peer_channel);
    return member;
}

static void end_run(Member *member)
{
    member->room->roster_version += member->has_run;
    member->has_run = false;
    member->entry = (HeatEntry){0};
}

static void bring_back(Member *member, PeerChannel *peer_channel)
{
    member->departed = false;
    member->room->departed--;
    member->joined = member->room->tick;
    member->view = client_view_create(member, peer_channel);
    if (!member->entry.entrant)
        end_run(member);
    presence_note(member);
}

Member *room_admit(Room *room, MemberKind kind, const char *name, bool bot, PublicKey key,
                   PeerChannel *peer_channel)
{
    for (uint32_t i = 0; kind == MEMBER_PLAYER && room->departed > 0 && i < room->member_count;
         i++) {
        Member *member = room->members[i];
        if (member->departed && member->kind == kind && member->info.bot == bot &&
            key_equal(member->key, key) && strcmp(member->info.name, name) == 0 &&
            (member->entry.entrant || member->points > 0)) {
            bring_back(member, peer_channel);
            return member;
        }
    }
    Member *member = room_join(room, kind, name, bot, peer_channel);
    if (member)
        member->key = key;
    return member;
}

void room_leave(Member *member)
{
    client_view_destroy(member->view);
    member->view = NULL;
    member->departed = true;
    member->room->departed++;
}

/* Whether the room's table goes on naming it after it has left. */
static bool keeps_its_place(const Member *member)
{
    return member->entry.entrant &&
           (member->entry.score.finished || member->room->heat.phase == PHASE_PODIUM);
}

/* One who has left stays until the viewers have heard its result. A player with points stays on
 * without a run until the cup ends, in case they come back. */
static void remove_departed(Room *room)
{
    for (uint32_t i = room->member_count; room->departed > 0 && i-- > 0;) {
        Member *member = room->members[i];
        if (!member->departed || room->tick <= member->result_tick + SNAPSHOT_EVERY ||
            keeps_its_place(member))
            continue;
        if (member->kind == MEMBER_PLAYER && member->points > 0 && room->heat.enabled)
            end_run(member);
        else
            remove_member(member);
    }
}

void room_begin_run(Member *member, uint32_t start)
{
    member->room->roster_version += !member->has_run;
    member->has_run = true;
    member->runs_begun++;
    member->furthest = (Score){.distance_left = INFINITY};
    run_begin(&member->run, room_level(member->room), start);
}

void room_begin_round(Room *room, size_t advance)
{
    if (advance > 0)
        room->rotation_index = (room->rotation_index + advance) % room->rotation_count;
    rotation_apply(room);
    room->round++;
    room->roster_version++;
    for (uint32_t i = 0; i < room->member_count; i++)
        end_run(room->members[i]);
    heat_reset(room);
    vote_reset(room);
    ranking_update(room);
}

static RejectReason receive_inputs(Member *member, const InputPacket *inputs)
{
    const Room *room = member->room;
    client_view_on_inputs(member->view, inputs);
    /* Inputs for a run that has been replaced are merely late. */
    if (!inputs->has_run || inputs->run.round != room->round)
        return REJECT_NONE;
    if (member->kind != MEMBER_PLAYER)
        return REJECT_OUT_OF_TURN;
    const uint32_t start = inputs->run.start;
    if (!member->has_run || start != member->run.start) {
        if (member->entry.entrant || (member->has_run && start < member->run.start))
            return REJECT_NONE;
        if (llabs((long long)start - room->tick) > INPUT_WINDOW || inputs->first != 0)
            return REJECT_OUT_OF_TURN;
        room_begin_run(member, start);
    }
    return run_receive(&member->run, inputs, room->tick) ? REJECT_NONE : REJECT_OUT_OF_TURN;
}

RejectReason room_receive(Member *member, const Message *message)
{
    switch (message->type) {
    case MESSAGE_INPUTS:
        return receive_inputs(member, &message->inputs);
    case MESSAGE_COURSE_LOADED:
        member->entry.holds_course |= message->round_number == member->room->round;
        return REJECT_NONE;
    case MESSAGE_READY:
        member->entry.ready |= message->round_number == member->room->round;
        presence_note(member);
        return REJECT_NONE;
    case MESSAGE_FOLLOW:
        follow_choose(member, &message->follow);
        presence_note(member);
        return REJECT_NONE;
    case MESSAGE_VOTE:
        vote_cast(member, &message->ballot);
        presence_note(member);
        return REJECT_NONE;
    case MESSAGE_DOWNLOAD_REQUEST:
        client_view_on_download(member->view, message->fetch);
        return REJECT_NONE;
    default:
        return REJECT_OUT_OF_TURN;
    }
}

static void announce_finish(Member *member, bool in_heat)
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
    leaderboard_submit(member);
}

static void advance_run(Member *member)
{
    const Room *room = member->room;
    const Level *level = room_level(room);
    Run *run = &member->run;
    if (member->entry.entrant && !member->entry.settled) {
        /* The heat's verdict is taken at its closing tick, however late the inputs come. */
        if (run_confirm(run, level, heat_limit(room), room->tick))
            announce_finish(member, true);
        heat_judge(member);
    }
    if (run_confirm(run, level, room->tick, room->tick)) {
        announce_finish(member, false);
        ranking_note_practice(member);
    }
    presence_update(member);
}

void room_tick(Room *room)
{
    room->tick++;
    room->chunk_budget = CHUNKS_PER_TICK;
    rotation_update(room);
    remove_departed(room);
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        if (i + 1 < room->member_count)
            prefetch(room->members[i + 1], offsetof(Member, run.confirmed.racer.rope));
        if (member->kind == MEMBER_SERVER_BOT)
            server_bot_drive(member);
        if (member->has_run)
            advance_run(member);
    }
    heat_update(room);
    vote_update(room);
    if (room->tick % RANKING_EVERY == 0)
        ranking_update(room);
    if (snapshot_sender_is_due(room)) {
        snapshot_history_update(room);
        snapshot_sender_update(room);
    }
}
