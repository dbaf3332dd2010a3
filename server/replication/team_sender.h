/* Tells clients of their teams, and passes their requests and signals on. */
#pragma once

#include "protocol/peer_channel.h"
#include "server/replication/client_view.h"

/* Sends the player's TeamStatus and the room's TeamList, if they have changed. */
void team_sender_update(ClientView *view);

void team_sender_on_request(ClientView *view, const TeamRequest *request);
/* Sends it at once to the whole team, the sender included. */
void team_sender_on_signal(ClientView *view, TeamSignal signal);
