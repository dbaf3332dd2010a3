#include "client/net/team_client.h"

#include <math.h>
#include <string.h>

TeamRequest team_client_request(TeamAction action, const char *team, uint8_t seat)
{
    TeamRequest request = {.action = action, .seat = seat};
    text_copy(request.team, sizeof request.team, team);
    return request;
}

void team_client_on_status(TeamClient *teams, const TeamStatus *status)
{
    if (strcmp(teams->own.name, status->name) != 0) {
        teams->count = (TeamSignal){0};
        memset(teams->looks, 0, sizeof teams->looks);
    }
    teams->own = *status;
    teams->joining &= !status->name[0];
}

void team_client_on_signal(TeamClient *teams, const TeamSignal *signal)
{
    if (signal->kind == SIGNAL_COUNT_IN)
        teams->count = *signal;
    else if (signal->kind == SIGNAL_LOOK)
        teams->looks[signal->seat] = *signal;
}

bool team_client_is_full(const TeamClient *teams)
{
    for (int seat = 0; seat < teams->own.seat_count; seat++)
        if (!teams->own.seats[seat].taken)
            return false;
    return teams->own.seat_count > 0;
}

int team_client_count(const TeamClient *teams, double tick)
{
    const double beats = ceil((teams->count.tick - tick) / COUNT_BEAT_TICKS);
    return teams->count.tick != 0 && beats >= 0 && beats <= COUNT_BEATS ? (int)beats : NO_COUNT;
}

double team_client_look_left(const TeamClient *teams, int seat, double tick)
{
    const uint32_t given = teams->looks[seat].tick;
    return given != 0 ? clamp(1 - (tick - given) / LOOK_TICKS, 0, 1) : 0;
}

double team_client_seconds_to_return(const TeamClient *teams, int seat, double tick)
{
    const uint32_t back_by = teams->own.seats[seat].back_by;
    return back_by != 0 ? max_real(back_by - tick, 1) * TICK_SECONDS : 0;
}
