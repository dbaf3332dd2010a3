/* The server's own bots. They play through the same runs and inputs as everybody else. */
#pragma once

#include "server/room/room_state.h"

/* Call it before each room_tick. It gives the room's bots their inputs for that tick. */
void server_bots_drive(Room *room);
