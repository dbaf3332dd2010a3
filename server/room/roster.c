#include "server/room/roster.h"

#include "server/room/announcer.h"
#include "server/room/member_run.h"
#include "server/room/presence.h"
#include "server/room/qualifying.h"
#include "server/room/team.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    Skill skill;
} server_bots[] = {
    {"Barnacle", SKILL_NOVICE},
    {"Bowline", SKILL_GOOD},
    {"Capstan", SKILL_FAIR},
    {"Halyard", SKILL_ACE},
};

static void remove_member(Member *member)
{
    Room *room = member->room;
    team_leave(member);
    uint32_t index = 0;
    while (room->members[index] != member)
        index++;
    memmove(&room->members[index], &room->members[index + 1],
            (--room->member_count - index) * sizeof(Member *));
    room->slots[member->info.slot] = NULL;
    room->departed_count -= member->departed;
    room->roster_version++;
    member_end_run(member);
    room->cup.stale |= member->cup.place != 0;
    input_log_clear(&member->heat_inputs);
    run_destroy(&member->own_run);
    free(member);
}

void roster_clear(Room *room)
{
    while (room->member_count > 0)
        remove_member(room->members[room->member_count - 1]);
}

/* Removes the oldest of the members who are kept only for their points. */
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

static Member *add_member(Room *room, const MemberDef *def)
{
    if (room->member_count == room->capacity && !free_a_slot(room))
        return NULL;
    uint16_t slot = 0;
    while (room->slots[slot])
        slot++;
    Member *member = allocate(1, sizeof *member);
    member->room = room;
    member->run = &member->own_run;
    member->kind = def->kind;
    member->info = (PlayerInfo){.slot = slot, .bot = def->bot};
    text_copy(member->info.name, sizeof member->info.name, def->name);
    member->info.outfit = def->bot || def->protocol < 2 ? outfit_for_name(def->name) : def->outfit;
    member->serial = member->info_serial = ++room->last_serial;
    /* Clients see a teleport, and so draw no path from the slot's last holder. */
    member->runs_begun = member->serial;
    presence_note_play(member, room->tick);
    room->slots[slot] = member;
    room->slots_used += slot == room->slots_used;
    room->members[room->member_count++] = member;
    return member;
}

/* NULL unless the player is among the departed, with something to come back to. */
static Member *bring_back(Room *room, const MemberDef *def)
{
    if (def->kind != MEMBER_PLAYER || room->departed_count == 0)
        return NULL;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        if (!member->departed || member->kind != def->kind || member->info.bot != def->bot ||
            !key_equal(member->keys.key, def->keys.key) ||
            strcmp(member->info.name, def->name) != 0 ||
            !(member->entry.entrant || member->points > 0 || member_is_in_tournament(member)))
            continue;
        member->departed = false;
        room->departed_count--;
        member->spectating = (MemberSpectating){0};
        if (!member->entry.entrant)
            member_end_run(member);
        return member;
    }
    return NULL;
}

static Driver driver_of(const MemberDef *def)
{
    if (!def->bot)
        return DRIVER_PERSON;
    return def->driver > DRIVER_PERSON && def->driver < DRIVER_COUNT ? def->driver : DRIVER_BOT;
}

Member *roster_join(Room *room, const MemberDef *def)
{
    Member *member = bring_back(room, def);
    member = member ? member : add_member(room, def);
    if (!member)
        return NULL;
    member->keys = def->keys;
    member->driver = driver_of(def);
    member->connection_lost = false;
    member->protocol = def->protocol;
    member->teaming = (MemberTeaming){.version = room->teams.seat_count > 0};
    room->teams.list_stale = true;
    member->joined = room->tick;
    member->ticket = records_issue_ticket(room->records, member->info.slot);
    member->connected = def->kind != MEMBER_SERVER_BOT;
    presence_note(member);
    announcer_note_join(member);
    qualifying_greet(member);
    return member;
}

Member *roster_add_absent(Room *room, const MemberDef *def)
{
    Member *member = add_member(room, def);
    if (!member)
        return NULL;
    member->keys = def->keys;
    member->driver = driver_of(def);
    member->departed = true;
    room->departed_count++;
    return member;
}

void roster_leave(Member *member)
{
    team_leave(member);
    member->room->teams.list_stale = true;
    announcer_note_leave(member);
    member->connected = false;
    member->departed = true;
    member->room->departed_count++;
}

void roster_set_connected(Member *member, bool connected)
{
    member->connected = connected;
    member->connection_lost = !connected;
    team_note_connection(member);
    if (connected)
        presence_note_play(member, member->room->tick);
}

static void add_bot(Room *room, uint32_t index)
{
    const size_t which = index % COUNT_OF(server_bots);
    const size_t lap = index / COUNT_OF(server_bots);
    char name[NAME_SIZE];
    if (lap == 0)
        text_copy(name, sizeof name, server_bots[which].name);
    else
        text_format(name, sizeof name, "%s %zu", server_bots[which].name, lap + 1);
    const MemberDef def = {
        .kind = MEMBER_SERVER_BOT, .name = name, .bot = true, .driver = DRIVER_PILOT};
    Member *bot = roster_join(room, &def);
    if (bot)
        bot->skill = server_bots[which].skill;
}

void roster_set_bots(Room *room, uint32_t wanted)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        if (member->kind == MEMBER_SERVER_BOT && !member->departed && count++ >= wanted)
            roster_leave(member);
    }
    for (; count < wanted && room->member_count < room->capacity; count++)
        add_bot(room, count);
}

/* Whether the standings go on listing the member after it has left. */
static bool keeps_its_place(const Member *member)
{
    return member->entry.entrant &&
           (member->rank.score.finished || member->room->heat.phase == PHASE_PODIUM);
}

/* A departed member stays until every client has been sent its result. A player with points stays
 * on without a run until the cup ends, in case they come back. */
void roster_update(Room *room)
{
    for (uint32_t i = room->member_count; room->departed_count > 0 && i-- > 0;) {
        Member *member = room->members[i];
        if (!member->departed || room->tick <= member->result_tick + SNAPSHOT_EVERY ||
            keeps_its_place(member))
            continue;
        if (member->kind == MEMBER_PLAYER && room->rotation.active.heats &&
            (member->points > 0 || member_is_in_tournament(member)))
            member_end_run(member);
        else
            remove_member(member);
    }
}

RosterCount roster_count(const Room *room)
{
    RosterCount count = {0};
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (member->departed)
            continue;
        count.players += member->kind == MEMBER_PLAYER;
        count.spectators += member->kind == MEMBER_SPECTATOR;
        count.server_bots += member->kind == MEMBER_SERVER_BOT;
    }
    return count;
}

Member *roster_find_ticket(const Room *room, RecordTicket ticket)
{
    Member *member = ticket.slot < room->slots_used ? room->slots[ticket.slot] : NULL;
    return member && member->ticket.id == ticket.id && !member->departed ? member : NULL;
}

void roster_dress(Member *member, Outfit outfit)
{
    member->info.outfit = outfit;
    member->info_serial = ++member->room->last_serial;
}
