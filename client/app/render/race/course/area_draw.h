/* Draws the devices that fill an area with a pattern: a booster's chevrons, a wind's streaks and a
 * zone's dots. */
#pragma once

#include "client/app/render/race/course/device_pen.h"

DeviceDrawer area_draw_booster, area_draw_wind, area_draw_zone;
