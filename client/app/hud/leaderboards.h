/* The server's records for the course, people's beside bots', over the times that win medals. */
#pragma once

#include "client/app/gfx/frame.h"
#include "protocol/codec/room_messages.h"

void leaderboards_draw(const Frame *frame, const Board *board, const char *own_name);
