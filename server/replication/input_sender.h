/* Sends each seat of a team its run's inputs, and its exact state when inputs are not enough. */
#pragma once

#include "server/replication/client_view.h"

/* Notes how much of the inputs the client has. */
void input_sender_on_ack(ClientView *view, const SeatInputPacket *packet);
/* With each snapshot: repeats all that is unacknowledged. The member must be in a team's run. */
void input_sender_update(ClientView *view);
/* In each tick, after the snapshots: does the same for those whose partners have changed keys. */
void input_sender_forward_changes(RoomAudience *audience);
