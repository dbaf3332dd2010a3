/* Draws the props, in the camera's space. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/sim/props.h"

void prop_draw_all(const Frame *frame, const PropLayout *layout, const Props *props);
