/* Draws the state of one seat's abilities, in the camera's space. The scene must have a
 * focus. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/scene.h"

/* Marks where the hook would land. */
void ability_draw_marker(const Frame *frame, const Scene *scene, int seat);
/* The flash and streak of a shot, and the scrape of a wall: these go behind the racer. */
void ability_draw_effects(const Frame *frame, const Scene *scene, int seat);
/* The shell and its cooldown, and the crawl meter. */
void ability_draw_meters(const Frame *frame, const Scene *scene, int seat);
