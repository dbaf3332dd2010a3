#pragma once

#include "shared/files/hints.h"
#include "shared/sim/crane/crane.h"

/* What the operator should do next, judged from this state alone. */
Cue cue_for(const Crane *crane, const Level *level);
