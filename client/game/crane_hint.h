/* Chooses which hint to show a crane operator. */
#pragma once

#include "shared/course/hints.h"
#include "shared/sim/crane/crane.h"

/* What the operator should do next, judged from this state alone. */
Cue crane_hint_for(const Crane *crane, const Level *level);
