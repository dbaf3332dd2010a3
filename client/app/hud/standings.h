/* Who is ahead: the standings beside the play, and the podium after a heat. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/time_gaps.h"
#include "client/net/session.h"

/* Of the standings, in a window of `size` layout units. */
Bounds standings_bounds(const Standings *standings, Vec2 size);
/* Whose row is there, or NO_SLOT. */
uint16_t standings_slot_at(const Standings *standings, Vec2 size, Vec2 at);

/* Returns where the next panel under it may begin. */
double standings_draw(const Frame *frame, const Session *session, const Scene *scene,
                      const TimeGaps *gaps);
void standings_draw_podium(const Frame *frame, const Session *session, int seconds_left);
