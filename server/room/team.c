#include "server/room/team.h"

#include "server/room/member_run.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { UPDATE_EVERY = TICK_HZ / 2 }; /* which bounds how often clients are sent the list */

static int team_size(const Team *team)
{
    int size = 0;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        size += team->seats[seat] != NULL;
    return size;
}

uint8_t team_free_seat(const Team *team)
{
    for (int seat = 0; seat < team->room->teams.seat_count; seat++)
        if (!team->seats[seat])
            return (uint8_t)seat;
    return ANY_SEAT;
}

bool team_is_full(const Team *team)
{
    return team && team_free_seat(team) == ANY_SEAT;
}

/* The player in the first taken seat, who stands for the team where only one can. */
static Member *team_lead(const Team *team)
{
    int seat = 0;
    while (seat < SEATS_MAX - 1 && !team->seats[seat])
        seat++;
    return team->seats[seat];
}

bool team_is_in_heat(const Team *team)
{
    return team_lead(team)->entry.entrant;
}

bool teams_any_full(const Room *room)
{
    for (size_t i = 0; i < room->teams.count; i++)
        if (team_is_full(room->teams.items[i]))
            return true;
    return false;
}

Team *team_find(const Room *room, const char *name)
{
    const FoldedName folded = name_fold(name);
    for (size_t i = 0; i < room->teams.count; i++)
        if (strcmp(room->teams.items[i]->folded_name.text, folded.text) == 0)
            return room->teams.items[i];
    return NULL;
}

static Team *team_find_serial(const Room *room, uint32_t serial)
{
    for (size_t i = 0; i < room->teams.count; i++)
        if (room->teams.items[i]->serial == serial)
            return room->teams.items[i];
    return NULL;
}

void team_notify(const Team *team, const Member *except, const char *text)
{
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (team->seats[seat] && team->seats[seat] != except)
            room_notify(team->room, team->seats[seat], text);
}

static void note_change(const Team *team)
{
    team->room->teams.list_stale = true;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (team->seats[seat])
            team->seats[seat]->teaming.version++;
}

/* Called before the team's players change. A heat's final score stands. */
static void end_run(Team *team)
{
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        Member *member = team->seats[seat];
        if (!member || member->entry.settled)
            continue;
        const bool holds_course = member->holds_course;
        team->room->round_version += member->entry.entrant;
        member_end_run(member);
        member->holds_course = holds_course;
    }
}

static void destroy(Team *team)
{
    Teams *teams = &team->room->teams;
    size_t index = 0;
    while (teams->items[index] != team)
        index++;
    memmove(&teams->items[index], &teams->items[index + 1],
            (--teams->count - index) * sizeof(Team *));
    free(team);
}

void team_leave(Member *member)
{
    Team *team = member->team;
    if (!team)
        return;
    char text[CHAT_SIZE];
    text_format(text, sizeof text, "%s has left the team.", member->info.name);
    team_notify(team, member, text);
    end_run(team);
    note_change(team);
    team->seats[member->seat] = NULL;
    member->team = NULL;
    member->seat = 0;
    if (team_size(team) == 0)
        destroy(team);
}

void team_seat(Team *team, Member *member, uint8_t seat)
{
    assert(seat < team->room->teams.seat_count && !team->seats[seat]);
    if (member->team == team) {
        team->seats[member->seat] = NULL;
    } else {
        char text[CHAT_SIZE];
        text_format(text, sizeof text, "%s has joined the team.", member->info.name);
        team_leave(member);
        team_notify(team, NULL, text);
    }
    team->seats[seat] = member;
    member->team = team;
    member->seat = seat;
    note_change(team);
    log_line("team room=%s seat=%u team=%s name=%s", team->room->name, seat, team->name,
             member->info.name);
}

Team *team_form(Member *member, const char *name, uint8_t seat, bool open)
{
    Room *room = member->room;
    Teams *teams = &room->teams;
    Team *team = allocate(1, sizeof *team);
    *team = (Team){.room = room, .serial = ++teams->last_serial, .open = open};
    text_copy(team->name, sizeof team->name, name ? name : "");
    for (uint32_t number = team->serial; !team->name[0] || team_find(room, team->name); number++)
        text_format(team->name, sizeof team->name, "Team %u", number);
    team->folded_name = name_fold(team->name);
    teams->items = reserve(teams->items, &teams->capacity, teams->count + 1, sizeof(Team *));
    teams->items[teams->count++] = team;
    team_seat(team, member, seat);
    return team;
}

void team_open(Team *team)
{
    team->open = true;
    note_change(team);
}

void team_note_connection(Member *member)
{
    const bool was_away = member->teaming.back_by != 0;
    if (member->connected != was_away)
        return;
    member->teaming.back_by = was_away ? 0 : member->room->tick + AWAY_SECONDS * TICK_HZ;
    member->room->teams.list_stale = true;
    if (!member->team)
        return;
    char text[CHAT_SIZE];
    if (was_away)
        text_format(text, sizeof text, "%s is back.", member->info.name);
    else
        text_format(text, sizeof text, "%s has lost the connection, and has %d s to come back.",
                    member->info.name, AWAY_SECONDS);
    team_notify(member->team, member, text);
    note_change(member->team);
}

/* Those beyond the course's seats take the free ones. Any left over stay together in a new team. */
static void fit(Team *team)
{
    Team *rest = NULL;
    for (int seat = team->room->teams.seat_count; seat < SEATS_MAX; seat++) {
        Member *member = team->seats[seat];
        if (!member)
            continue;
        if (!team_is_full(team)) {
            team_seat(team, member, team_free_seat(team));
            continue;
        }
        if (rest)
            team_seat(rest, member, team_free_seat(rest));
        else
            rest = team_form(member, NULL, 0, true);
        room_notify(team->room, member, "This course has fewer seats, so you are in a new team.");
    }
    if (!team_is_full(team))
        team_notify(team, NULL,
                    "Your team has a free seat on this course: invite a player, or vote for "
                    "another course.");
}

void teams_fit_course(Room *room)
{
    Teams *teams = &room->teams;
    const int seat_count = room->rotation.active.teams ? level_seats(room_level(room)) : 0;
    teams->list_stale = true;
    if (seat_count == teams->seat_count)
        return;
    teams->seat_count = seat_count;
    for (uint32_t i = 0; i < room->member_count; i++) {
        room->members[i]->teaming.version++;
        if (seat_count == 0)
            team_leave(room->members[i]);
    }
    for (size_t i = teams->count; i-- > 0;)
        fit(teams->items[i]);
}

static bool is_waiting(const Team *team)
{
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (team->seats[seat] && !team->seats[seat]->connected)
            return false;
    return team->open && !team_is_full(team) && !team_is_in_heat(team);
}

/* Whether all of `other` can move in, with those who asked for their seats keeping them. */
static bool has_room_for(const Team *team, const Team *other)
{
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (other->seats[seat] && other->seats[seat]->teaming.chose_seat && team->seats[seat])
            return false;
    return team_size(team) + team_size(other) <= team->room->teams.seat_count;
}

/* Frees `other`. */
static void absorb(Team *team, const Team *other)
{
    Member *moving[SEATS_MAX];
    memcpy(moving, other->seats, sizeof moving);
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (moving[seat] && !team->seats[seat]) {
            team_seat(team, moving[seat], (uint8_t)seat);
            moving[seat] = NULL;
        }
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (moving[seat])
            team_seat(team, moving[seat], team_free_seat(team));
}

/* Joins one pair of waiting teams, the oldest first. Returns whether there was one. */
static bool pair_waiting(const Teams *teams)
{
    for (size_t i = 0; i < teams->count; i++) {
        Team *older = teams->items[i];
        for (size_t k = i + 1; k < teams->count && is_waiting(older); k++) {
            Team *newer = teams->items[k];
            if (!is_waiting(newer))
                continue;
            if (has_room_for(older, newer))
                absorb(older, newer);
            else if (has_room_for(newer, older))
                absorb(newer, older);
            else
                continue;
            return true;
        }
    }
    return false;
}

static TeamEntry entry_of(const Team *team)
{
    TeamEntry entry = {.open = team->open};
    text_copy(entry.name, sizeof entry.name, team->name);
    text_copy(entry.player, sizeof entry.player, team_lead(team)->info.name);
    for (int seat = 0; seat < SEATS_MAX; seat++)
        entry.taken |= (uint8_t)((team->seats[seat] != NULL) << seat);
    return entry;
}

static TeamList list_of(const Room *room)
{
    TeamList list = {0};
    for (size_t i = 0; i < room->teams.count; i++)
        if (!team_is_full(room->teams.items[i]) && list.team_total++ < LISTED_TEAMS_MAX)
            list.teams[list.team_count++] = entry_of(room->teams.items[i]);
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (member->kind == MEMBER_PLAYER && member->connected && !team_is_full(member->team) &&
            list.player_total++ < LISTED_PLAYERS_MAX)
            list.players[list.player_count++] = member->info;
    }
    return list;
}

static void drop_stale_invitations(Member *member)
{
    MemberTeaming *teaming = &member->teaming;
    uint8_t kept = 0;
    for (int i = 0; i < teaming->invitation_count; i++) {
        const MemberInvitation invitation = teaming->invitations[i];
        const Team *team = team_find_serial(member->room, invitation.team);
        if (team && team != member->team && !team_is_full(team) &&
            member->room->tick < invitation.expires)
            teaming->invitations[kept++] = invitation;
    }
    teaming->version += kept != teaming->invitation_count;
    teaming->invitation_count = kept;
}

void teams_update(Room *room)
{
    Teams *teams = &room->teams;
    if (teams->seat_count == 0 || room->tick % UPDATE_EVERY != 0)
        return;
    if (teams->list_stale) {
        while (pair_waiting(teams))
            continue;
        teams->list = list_of(room);
        teams->list_version++;
        teams->list_stale = false;
    }
    for (uint32_t i = 0; i < room->member_count; i++)
        drop_stale_invitations(room->members[i]);
}

TeamStatus team_status(const Member *member)
{
    const Room *room = member->room;
    const Team *team = member->team;
    TeamStatus status = {.seat_count = (uint8_t)room->teams.seat_count,
                         .open = team && team->open,
                         .seat = member->seat};
    text_copy(status.name, sizeof status.name, team ? team->name : "");
    for (int seat = 0; team && seat < SEATS_MAX; seat++)
        if (team->seats[seat])
            status.seats[seat] =
                (TeamSeat){true, team->seats[seat]->info, team->seats[seat]->teaming.back_by};
    for (int i = 0; i < member->teaming.invitation_count; i++) {
        const MemberInvitation *held = &member->teaming.invitations[i];
        const Team *inviting = team_find_serial(room, held->team);
        if (!inviting)
            continue;
        const Member *from = member_find(room, held->from);
        TeamInvitation *shown = &status.invitations[status.invitation_count++];
        text_copy(shown->team, sizeof shown->team, inviting->name);
        text_copy(shown->from, sizeof shown->from, (from ? from : team_lead(inviting))->info.name);
        shown->expires = held->expires;
    }
    return status;
}
