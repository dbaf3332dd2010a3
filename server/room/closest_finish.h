/* A cup's closest finish, and the replays of its two runs. */
#pragma once

#include "server/room/room_state.h"

/* Keeps the inputs of the run with which the member has just finished a heat. */
void closest_note_finish(Member *member);
/* At the podium, with the ranked members best first. */
void closest_judge_heat(Room *room, Member *const *ranked, uint16_t count);
/* Once a tick. A closer finish takes the place of the last when its replays have been made. */
void closest_update(Room *room);
void closest_clear(Room *room);
