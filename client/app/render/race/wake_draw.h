/* Draws the trail behind a racer, in the style that they chose. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/app/render/trail.h"
#include "protocol/codec/outfit.h"

/* In the camera's space. `pos` is where the racer is now. The colour's alpha fades all of it. */
void wake_draw(const Frame *frame, const Trail *trail, Vec2 pos, Wake wake, Colour colour);
