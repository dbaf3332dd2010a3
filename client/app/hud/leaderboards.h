/* The leaderboard overlay: the course's records for people and for bots, and the medal times. */
#pragma once

#include "client/app/gfx/frame.h"
#include "protocol/codec/room_messages.h"

void leaderboards_draw(const Frame *frame, const Board *board, const char *course_title,
                       const char *own_name);
