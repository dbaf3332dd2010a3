/* What a finished crane run came to, and why: it takes the place of the dial and the log. */
#pragma once

#include "client/app/render/game_renderer.h"

/* Each box's time and landing figures against their limits, and the total. `corner` is the panel's
 * bottom right. */
void crane_summary_draw_boxes(const Frame *frame, const Scene *scene, Vec2 corner);

/* The penalties with their reasons, and any tuning that differs from the named course's: as much of
 * that as fits in `room`, at whose bottom it stands. */
void crane_summary_draw_penalties(const Frame *frame, const Scene *scene,
                                  const StrikeWatch *strikes, Bounds room);
