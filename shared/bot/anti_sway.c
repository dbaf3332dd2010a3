#include "shared/bot/anti_sway.h"

#include "shared/sim/crane/force_drive.h"

static const double swing_gain = 1.3;

double anti_sway_accel(const Crane *crane, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    if (!force_drive_is_on(level))
        return tuning->trolley_accel;
    /* A swinging load's acceleration peaks at twice the trolley's. Wind and drag take their part.
     */
    const double load = force_drive_load_mass(crane, tuning);
    const double force = (tuning->trolley_drag > 0 ? 0.7 : 1) * tuning->trolley_force;
    return max_real(force - load * fabs(crane->wind), 0.1 * force) /
           (tuning->trolley_mass + 2 * load);
}

Vec2 anti_sway_damping(const Crane *crane, const Level *level, Vec2 swing)
{
    /* Asked for more than its acceleration can give, the trolley would lag and pump the swing. */
    const double most = 0.8 * anti_sway_accel(crane, level) / level->tuning.crane.gravity;
    return vec_limit(vec_scale(swing, swing_gain), most * crane->swing.length);
}
