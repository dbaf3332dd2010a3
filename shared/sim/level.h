/* All that a run depends on besides its inputs. */
#pragma once

#include "shared/sim/geometry.h"
#include "shared/sim/props.h"
#include "shared/sim/tuning.h"

typedef struct {
    Kit kit;
    Tuning tuning;
    Geometry geometry;
    PropLayout layout;
} Level;
