/* Who is ahead: the standings beside the play, and the podium after a heat. */
#pragma once

#include "client/net/session.h"
#include "client/view/gfx/frame.h"
#include "client/view/spectate/gaps.h"

/* Of the standings, in a window of `size` layout units. */
Bounds board_bounds(const Standings *standings, Vec2 size);
/* Whose row is there, or NO_SLOT. */
uint16_t board_slot_at(const Standings *standings, Vec2 size, Vec2 at);

/* Returns where the next panel under it may begin. */
double board_draw_standings(const Frame *frame, const Session *session, const Scene *scene,
                            const Gaps *gaps);
void board_draw_podium(const Frame *frame, const Session *session, int seconds_left);
