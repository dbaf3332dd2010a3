/* The server's records for the course, people's beside bots', over the times that win medals. */
#pragma once

#include "client/view/gfx/frame.h"
#include "protocol/room_news.h"

void leaderboards_draw(const Frame *frame, const Board *board, const char *own_name);
