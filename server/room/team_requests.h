/* What players ask of teams: joining, leaving, invitations and signals, each within its limit. */
#pragma once

#include "server/room/room_state.h"

/* The error is a sentence for the player. */
bool team_request(Member *member, const TeamRequest *request, Error *error);

/* Fills in the signal's seat and tick. False if it is not to be passed on to the member's team. */
bool team_stamp_signal(Member *member, TeamSignal *signal);
