#include "protocol/codec/team_messages.h"

#include <math.h>

/* The ranges on the wire leave room for later kinds. */
enum { WIRE_KIND_MAX = 15, POINT_STEPS_PER_METRE = 32, POINT_METRES_MAX = 1 << 20 };

void serialize_team_request(BitStream *bits, TeamRequest *request)
{
    request->action = (TeamAction)bits_up_to(bits, request->action, WIRE_KIND_MAX);
    bits_text(bits, request->team, sizeof request->team);
    request->seat = (uint8_t)bits_up_to(bits, request->seat, ANY_SEAT);
    bits_slot(bits, &request->slot);
}

static void serialize_player(BitStream *bits, PlayerInfo *player)
{
    bits_slot(bits, &player->slot);
    bits_bool(bits, &player->bot);
    bits_text(bits, player->name, sizeof player->name);
}

void serialize_team_status(BitStream *bits, TeamStatus *status)
{
    status->seat_count = (uint8_t)bits_up_to(bits, status->seat_count, SEATS_MAX);
    bits_text(bits, status->name, sizeof status->name);
    bits_bool(bits, &status->open);
    status->seat = (uint8_t)bits_up_to(bits, status->seat, SEATS_MAX - 1);
    for (int i = 0; i < status->seat_count; i++) {
        if (!bits_bool(bits, &status->seats[i].taken))
            continue;
        serialize_player(bits, &status->seats[i].who);
        bits_u32(bits, &status->seats[i].back_by);
    }
    status->invitation_count = (uint8_t)bits_up_to(bits, status->invitation_count, INVITATIONS_MAX);
    for (int i = 0; i < status->invitation_count; i++) {
        TeamInvitation *invitation = &status->invitations[i];
        bits_text(bits, invitation->team, sizeof invitation->team);
        bits_text(bits, invitation->from, sizeof invitation->from);
        bits_u32(bits, &invitation->expires);
    }
}

void serialize_team_list(BitStream *bits, TeamList *list)
{
    bits_slot(bits, &list->team_total);
    list->team_count = (uint8_t)bits_up_to(bits, list->team_count, LISTED_TEAMS_MAX);
    for (int i = 0; i < list->team_count; i++) {
        TeamEntry *team = &list->teams[i];
        bits_text(bits, team->name, sizeof team->name);
        bits_text(bits, team->player, sizeof team->player);
        team->taken = (uint8_t)bits_word(bits, team->taken, SEATS_MAX);
        bits_bool(bits, &team->open);
    }
    bits_slot(bits, &list->player_total);
    list->player_count = (uint8_t)bits_up_to(bits, list->player_count, LISTED_PLAYERS_MAX);
    for (int i = 0; i < list->player_count; i++)
        serialize_player(bits, &list->players[i]);
}

static void serialize_coordinate(BitStream *bits, double *metres)
{
    static const uint8_t widths[4] = {0, 14, 20, 27};
    const double bounded = fabs(*metres) <= POINT_METRES_MAX ? *metres : 0;
    const int32_t steps =
        bits_signed(bits, (int32_t)floor(bounded * POINT_STEPS_PER_METRE + 0.5), widths);
    bits->failed |= fabs((double)steps) > (double)POINT_METRES_MAX * POINT_STEPS_PER_METRE;
    if (!bits->out)
        *metres = (double)steps / POINT_STEPS_PER_METRE;
}

void serialize_team_signal(BitStream *bits, TeamSignal *signal)
{
    signal->kind = (SignalKind)bits_up_to(bits, signal->kind, WIRE_KIND_MAX);
    signal->seat = (uint8_t)bits_up_to(bits, signal->seat, SEATS_MAX - 1);
    bits_u32(bits, &signal->tick);
    serialize_coordinate(bits, &signal->point.x);
    serialize_coordinate(bits, &signal->point.y);
}
