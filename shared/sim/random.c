#include "shared/sim/random.h"

static const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;

static uint64_t scramble(uint64_t word)
{
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9U;
    word = (word ^ word >> 27) * 0x94d049bb133111ebU;
    return word ^ word >> 31;
}

uint64_t random_next(Random *random)
{
    random->state += golden_ratio;
    return scramble(random->state);
}

uint32_t random_below(Random *random, uint32_t bound)
{
    return (uint32_t)((random_next(random) >> 32) * bound >> 32);
}

double random_between(Random *random, double low, double high)
{
    return low + (high - low) * ((double)(random_next(random) >> 11) * 0x1p-53);
}

uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    return scramble((hash ^ word) + golden_ratio);
}
