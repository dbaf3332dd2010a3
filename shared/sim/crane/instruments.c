#include "shared/sim/crane/instruments.h"

#include "shared/sim/trig.h"

Instruments instruments_read(const Crane *crane, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    const Pendulum *swing = &crane->swing;
    const double rate = sqrt(tuning->gravity / swing->length);
    const double rest = trig_atan(crane->wind / tuning->gravity);
    const Vec2 phase = {swing->theta - rest, swing->omega / rate};
    return (Instruments){
        .rest = rest,
        .amplitude = vec_length(phase),
        .phase = phase,
        .pivot = trig_atan((crane->wind - crane->trolley_a) / tuning->gravity) - rest,
        /* The offset is greatest at the arc's end, and the speed in its middle. */
        .clean = min_real(tuning->clean_offset, tuning->clean_sideways / rate) / swing->length,
        .period = 2 * PI / rate,
    };
}
