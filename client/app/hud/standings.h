/* The live standings beside the game, and the results after a heat. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/time_gaps.h"
#include "client/net/session.h"

/* The standings panel's bounds. */
Bounds standings_bounds(const Standings *standings, const Frame *frame, bool playing);
/* The slot of the player whose row is at `at` in the panel `box`, or NO_SLOT. */
uint16_t standings_slot_at(const Standings *standings, Bounds box, Vec2 at);

/* Returns the y at which the next panel can start. */
double standings_draw(const Frame *frame, const RoomView *room, const Scene *scene,
                      const TimeGaps *gaps);
/* The heat's times and the cup's points, in as many rows as fit. */
void standings_draw_results(const Frame *frame, const Session *session, Bounds box);
/* Of the row's name. */
Colour standings_colour(const Session *session, const Standing *row);
