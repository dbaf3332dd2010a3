/* Thin marks over a course's art, so that no picture hides what a shape does. */
#pragma once

#include "client/app/gfx/art_store.h"
#include "client/app/gfx/frame.h"

/* Whether the art stands in for the built-in look of one of its level's shapes. Accepts NULL. */
bool art_replaces(const LoadedArt *loaded, const Geometry *geometry, const Shape *shape);

/* Outlines the shapes that the art stands in for. Call it over the layers behind the racers. */
void art_marks_draw_back(const Frame *frame, const LoadedArt *loaded);
/* Outlines hazards, anchors and gates. Call it over the layers in front. */
void art_marks_draw_front(const Frame *frame, const LoadedArt *loaded);
