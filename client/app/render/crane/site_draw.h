/* Draws the site of a drawn task: its water, solids, ship, keep-out zones and standing boxes. */
#pragma once

#include "client/app/render/crane/weather.h"
#include "shared/sim/crane/crane.h"

/* In the camera's space, after the gantry. */
void site_draw(const Frame *frame, const Crane *crane, const Level *level, const SiteLayout *layout,
               Weather weather);
