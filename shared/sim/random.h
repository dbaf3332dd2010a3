/* Seeded random numbers (the SplitMix64 generator), the same on every machine. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; /* any value is a good seed */
} Random;

uint64_t random_next(Random *random);
/* In 0..bound-1. */
uint32_t random_below(Random *random, uint32_t bound);
/* From `low`, up to but not including `high`. */
double random_between(Random *random, double low, double high);

/* Folds `word` into a running hash. Quick and well mixed, but not cryptographic. */
uint64_t hash_mix(uint64_t hash, uint64_t word);
