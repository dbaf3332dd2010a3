/* The server's own bots. They play through the same runs and inputs as everybody else. */
#pragma once

#include "server/room/member.h"

/* The first is a novice, whom a beginner can beat. */
void server_bot_add(Room *room, uint32_t index);

/* Once a tick, before its run is confirmed. */
void server_bot_drive(Member *bot);
