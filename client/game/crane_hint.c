#include "client/game/crane_hint.h"

#include "shared/sim/crane/instruments.h"

static const double near_goal = 2;    /* metres */
static const double clearance = 0.6;  /* metres */
static const double wild_swing = 2;   /* in clean amplitudes, as the coach has it */
static const double felt_wind = 0.05; /* m/s² */

Cue crane_hint_for(const Crane *crane, const Level *level)
{
    const Instruments dial = instruments_read(crane, level);
    /* By where the load would hang, so that the advice does not change with each swing. */
    const double hanging = crane->trolley_x + crane->swing.length * dial.rest;
    const double goal = crane_goal(crane, level).x;
    const bool arrived = fabs(hanging - goal) < near_goal;
    const double top =
        crane_surface(crane, level, min_real(hanging, goal), max_real(hanging, goal));
    const double underside = level->task.boom.y - crane->swing.length - crane_depth(crane, level);
    if (crane->struck || crane->resting || (!arrived && underside < top + clearance))
        return CUE_HOIST;
    if (!arrived)
        return crane->carrying ? CUE_TRAVEL : CUE_RETURN;
    if (dial.amplitude > wild_swing * dial.clean)
        return CUE_STEADY;
    if (!crane->carrying)
        return CUE_LATCH;
    return fabs(crane->wind) > felt_wind ? CUE_WIND : CUE_LOWER;
}
