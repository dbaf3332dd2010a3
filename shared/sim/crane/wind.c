#include "shared/sim/crane/wind.h"

#include "shared/sim/random.h"
#include "shared/sim/ticks.h"
#include "shared/sim/trig.h"

double wind_at(const CraneTuning *tuning, uint32_t ticks)
{
    if (ticks == 0 || tuning->wind == 0)
        return 0;
    Random random = {(uint64_t)tuning->wind_seed};
    const double way = random_below(&random, 2) ? 1 : -1;
    const double rise_seconds = tuning->wind_rise * random_between(&random, 1, 1.25);
    const double lull_seconds = random_between(&random, 30, 50);

    const double seconds = ticks * TICK_SECONDS;
    const double risen = min_real(seconds / rise_seconds, 1);
    const double turns = max_real(seconds - rise_seconds, 0) / lull_seconds;
    const double lull = tuning->wind_lull * (1 - trig_direction_degrees(360 * turns).x) / 2;
    return way * tuning->wind * risen * risen * (3 - 2 * risen) * (1 - lull);
}
