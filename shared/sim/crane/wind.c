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

/* Smooth noise in -1..1 that starts from 0, and reaches a new random value at each whole `time`. */
static double noise(uint64_t seed, double time)
{
    const double whole = floor(time);
    const double share = time - whole;
    Random from = {hash_mix(seed, (uint64_t)whole)};
    Random to = {hash_mix(seed, (uint64_t)whole + 1)};
    return lerp(whole == 0 ? 0 : random_between(&from, -1, 1), random_between(&to, -1, 1),
                share * share * (3 - 2 * share));
}

double wind_in_task(const Level *level, uint32_t ticks)
{
    const CraneTask *task = &level->task;
    const uint32_t delay = ticks_in(task->wind_delay);
    if (ticks <= delay)
        return 0;
    const double steady = wind_at(&level->tuning.crane, ticks - delay);
    if (task->gust == 0)
        return steady;
    const uint64_t seed = (uint64_t)level->tuning.crane.wind_seed;
    const double time = (ticks - delay) * TICK_SECONDS / task->gust_period;
    const double gust = noise(hash_mix(1, seed), time);
    const double flurry = noise(hash_mix(2, seed), time * 2.7);
    return steady + task->gust * (0.75 * gust + 0.25 * flurry);
}
