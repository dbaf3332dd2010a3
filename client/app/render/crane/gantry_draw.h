/* Draws the crane's frame: its legs, its stays and its boom. Nothing can strike them. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/app/render/crane/site_layout.h"

/* In the camera's space, before the water and the ground, which hide its feet. `wind` is in m/s²,
 * for its flags. */
void gantry_draw(const Frame *frame, const Boom *boom, const SiteLayout *layout, double wind);
