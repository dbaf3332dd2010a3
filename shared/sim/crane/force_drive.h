/* The drive by force. The trolley and the load are two masses on a rope whose length the hoist
 * sets, so each pulls the other. Masses are tonnes, and forces kN. */
#pragma once

#include "shared/sim/crane/crane_state.h"

static inline bool force_drive_is_on(const Level *level)
{
    return level->tuning.crane.force_drive != 0;
}

/* The spreader's, with the box that it carries. */
double force_drive_load_mass(const Crane *crane, const CraneTuning *tuning);

/* The motor's force through the next tick, at a `share` of its greatest from -1 to 1. It does not
 * push the trolley past trolley_speed, though the load can. */
double force_drive_motor(const Crane *crane, double share, const CraneTuning *tuning);

/* The force that would give the trolley `accel` now. The motor may have less. */
double force_drive_needed(const Crane *crane, double accel, const CraneTuning *tuning);

/* After the hoist's speed has stepped by `change`, which tugs at the trolley if the load is aside.
 */
void force_drive_tug(Crane *crane, double change, const CraneTuning *tuning);

/* One substep of the trolley, and of the swing unless the load is resting. The trolley stops dead
 * at an end of the boom. */
void force_drive_step(Crane *crane, double force, const Level *level);

/* After a substep's contacts, which changed `unhindered` into `crane`. What they did to the load
 * comes up the rope to the trolley. */
void force_drive_react(Crane *crane, const Crane *unhindered, const CraneTuning *tuning);
