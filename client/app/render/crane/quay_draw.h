/* Draws the released quay: its apron, its ship and its standing boxes. */
#pragma once

#include "client/app/render/crane/weather.h"
#include "shared/sim/crane/crane.h"

/* In the camera's space, after the gantry. */
void quay_draw(const Frame *frame, const Crane *crane, const Level *level, Weather weather);
