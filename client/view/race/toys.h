/* How props look, in the camera's space. */
#pragma once

#include "client/view/gfx/frame.h"
#include "shared/sim/props.h"

void toys_draw(const Frame *frame, const PropLayout *layout, const Props *props);
