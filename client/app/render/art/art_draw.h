/* Draws a course's art as Tiled does, in the camera's space. Only what is in view is drawn. */
#pragma once

#include "client/app/gfx/art_store.h"
#include "client/app/gfx/frame.h"

/* The background colour, and the layers behind the racers. */
void art_draw_back(const Frame *frame, const LoadedArt *loaded);
/* Returns whether it has any such layers. */
bool art_draw_front(const Frame *frame, const LoadedArt *loaded);

/* Whether its background colour hides all that was drawn before. Accepts NULL. */
bool art_hides_backdrop(const LoadedArt *loaded);
