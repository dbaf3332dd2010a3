/* Spectating: whose run each spectator follows. An entrant who has finished spectates too. */
#pragma once

#include "server/room/room_state.h"

void spectate_choose(Member *member, const Follow *follow);
/* The run that the member asked for by name or picked, else the featured one. NULL for none. */
Member *spectate_target(Member *member);
/* Chooses the featured run from `ranked`, which is best first, and counts each run's watchers. */
void spectate_update(Room *room, Member *const *ranked, uint16_t count);
