/* Draws the devices that look like things: a cracked block, a coil, a target and a whirl. */
#pragma once

#include "client/app/render/race/course/device_pen.h"

DeviceDrawer fixture_draw_crumble, fixture_draw_spring, fixture_draw_switch, fixture_draw_portal;
