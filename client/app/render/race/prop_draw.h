/* Draws the props, in the camera's space. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/sim/props.h"

void props_draw(const Frame *frame, const PropLayout *layout, const Props *props);
