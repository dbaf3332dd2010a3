/* Draws moving parts in the camera's space, with the tracks and pivots that show where they will
 * go. Those that a channel works have its colour and letter. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/scene.h"

/* These lie behind the course, and the parts before it. */
void moving_draw_tracks(const Frame *frame, const Scene *scene);
void moving_draw_parts(const Frame *frame, const Scene *scene);

/* Where the scene shows a part. Without a focus, it goes by the room's tick. */
Placement moving_shown_placement(const Scene *scene, const MovingPart *part);
/* How loud the machinery near the focus is, from 0 to 1. */
double moving_loudness(const Scene *scene);
