#include "server/room/team_requests.h"

#include "server/room/presence.h"
#include "server/room/team.h"

#include <string.h>

/* Players' clocks run ahead of the server's, so a count begins this much later. */
enum { COUNT_LEAD_TICKS = TICK_HZ / 3 };

static const Rate request_rate = {1, 8};
static const Rate invitation_rate = {1.0 / 5, 4};
static const Rate signal_rate = {1, 4};

static bool take(RateLimiter *limiter, Rate rate, const Room *room)
{
    return rate_limiter_take(limiter, rate, room->tick * TICK_SECONDS);
}

/* A partner who asked for no seat in particular gives way to one who does. */
static bool make_way(Team *team, uint8_t seat, const Member *member, Error *error)
{
    Member *holder = team->seats[seat];
    if (holder && (holder->teaming.chose_seat || team_is_full(team) || member->team == team))
        return error_set(error, "%s has that seat in the team \"%s\"", holder->info.name,
                         team->name);
    if (holder)
        team_seat(team, holder, team_free_seat(team));
    return true;
}

static bool enter(Member *member, Team *team, uint8_t seat, Error *error)
{
    if (member->team == team && (seat == ANY_SEAT || seat == member->seat))
        return true;
    if (member->team != team && team_is_full(team))
        return error_set(error, "the team \"%s\" is full", team->name);
    if (team_is_in_heat(team))
        return error_set(error, "the team \"%s\" is in a heat: wait for the next", team->name);
    if (seat != ANY_SEAT && !make_way(team, seat, member, error))
        return false;
    team_seat(team, member, seat == ANY_SEAT ? team_free_seat(team) : seat);
    return true;
}

static bool join(Member *member, const TeamRequest *request, Error *error)
{
    const int seat_count = member->room->teams.seat_count;
    const bool named = request->team[0] != '\0';
    const uint8_t seat = request->seat;
    if (named && !name_check(request->team, error))
        return error_within(error, "the team");
    if (seat != ANY_SEAT && seat >= seat_count)
        return error_set(error, "there is no seat %u: this course has seats 0 to %d", seat,
                         seat_count - 1);
    Team *team = named ? team_find(member->room, request->team) : NULL;
    if (!named && member->team && !team_is_full(member->team))
        team = member->team;
    if (!team)
        team = team_form(member, named ? request->team : NULL, seat == ANY_SEAT ? 0 : seat, false);
    else if (!enter(member, team, seat, error))
        return false;
    member->teaming.chose_seat = seat != ANY_SEAT;
    if (!named)
        team_open(team);
    return true;
}

/* Returns whether the member held one. */
static bool withdraw_invitation(Member *member, const Team *team)
{
    MemberTeaming *teaming = &member->teaming;
    for (int i = 0; team && i < teaming->invitation_count; i++) {
        if (teaming->invitations[i].team != team->serial)
            continue;
        memmove(&teaming->invitations[i], &teaming->invitations[i + 1],
                (size_t)(--teaming->invitation_count - i) * sizeof(MemberInvitation));
        teaming->version++;
        return true;
    }
    return false;
}

static bool invite(Member *member, uint16_t slot, Error *error)
{
    Room *room = member->room;
    Member *guest = slot < room->slots_used ? room->slots[slot] : NULL;
    if (!guest || guest == member || guest->kind != MEMBER_PLAYER || !guest->connected)
        return error_set(error, "that player is not here");
    if (team_is_full(member->team))
        return error_set(error, "your team is full");
    if (team_is_full(guest->team) || (guest->team && guest->team == member->team))
        return error_set(error, "%s has a team already", guest->info.name);
    if (!take(&member->teaming.invitations_sent, invitation_rate, room))
        return error_set(error, "you are inviting too often: wait a moment");
    MemberTeaming *teaming = &guest->teaming;
    withdraw_invitation(guest, member->team);
    if (teaming->invitation_count == INVITATIONS_MAX)
        return error_set(error, "%s has too many invitations to answer", guest->info.name);
    Team *team = member->team ? member->team : team_form(member, NULL, 0, false);
    /* A bot that waits for anybody cannot answer, and need not. */
    if (guest->info.bot && guest->team && guest->team->open && !guest->entry.entrant)
        return enter(guest, team, teaming->chose_seat ? guest->seat : ANY_SEAT, error);
    teaming->invitations[teaming->invitation_count++] =
        (MemberInvitation){team->serial, member_ref(member), room->tick + INVITATION_TICKS};
    teaming->version++;
    return true;
}

static bool answer(Member *member, const TeamRequest *request, Error *error)
{
    Team *team = team_find(member->room, request->team);
    if (!withdraw_invitation(member, team))
        return error_set(error, "that invitation has run out");
    if (request->action == TEAM_ACCEPT) {
        member->teaming.chose_seat = false;
        return enter(member, team, ANY_SEAT, error);
    }
    char text[CHAT_SIZE];
    text_format(text, sizeof text, "%s has declined the invitation.", member->info.name);
    team_notify(team, member, text);
    return true;
}

bool team_request(Member *member, const TeamRequest *request, Error *error)
{
    const Room *room = member->room;
    if (!take(&member->teaming.requests, request_rate, room))
        return error_set(error, "you are asking too often: wait a moment");
    if (room->teams.seat_count == 0)
        return error_set(error, "the room \"%s\" has no teams", room->name);
    if (member->kind != MEMBER_PLAYER)
        return error_set(error, "a spectator cannot be in a team");
    presence_note(member);
    if (member->entry.entrant && request->action != TEAM_LEAVE && request->action != TEAM_DECLINE)
        return error_set(error, "you are in a heat: wait for it to end");
    switch (request->action) {
    case TEAM_JOIN:
        return join(member, request, error);
    case TEAM_LEAVE:
        team_leave(member);
        return true;
    case TEAM_INVITE:
        return invite(member, request->slot, error);
    case TEAM_ACCEPT:
    case TEAM_DECLINE:
        return answer(member, request, error);
    default:
        return error_set(error, "this server is too old for that request");
    }
}

bool team_stamp_signal(Member *member, TeamSignal *signal)
{
    const Room *room = member->room;
    Team *team = member->team;
    /* If two partners begin a count at once, the first stands. */
    if (!team || signal->kind >= SIGNAL_KIND_COUNT ||
        (signal->kind == SIGNAL_COUNT_IN && room->tick < team->count_go) ||
        !take(&member->teaming.signals, signal_rate, room))
        return false;
    presence_note(member);
    signal->seat = member->seat;
    signal->tick = room->tick;
    if (signal->kind == SIGNAL_COUNT_IN)
        signal->tick = team->count_go =
            room->tick + COUNT_LEAD_TICKS + COUNT_BEATS * COUNT_BEAT_TICKS;
    return true;
}
