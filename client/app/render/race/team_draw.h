/* Draws what only a team has: bracing, hauling, who is down or through a gate, and where a partner
 * is who is out of view. All is in the camera's space, and the scene must have a focus. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/scene.h"

/* The way that the team's taut ropes pull a seat; zero if they are slack. */
Vec2 team_draw_pull(const Scene *scene, int seat);

/* What goes behind a seat's racer. */
void team_draw_stance(const Frame *frame, const Scene *scene, int seat);

/* Names every seat, and puts the areas that the tags cover in `covered`. A partner out of
 * view is named at the window's edge, with an arrow. */
void team_draw_names(const Frame *frame, const Scene *scene, Bounds covered[SEATS_MAX]);
