/* shared/sim trusts its callers, and the library cannot: these check what comes in. */
#pragma once

#include "shared/sim/tuning.h"

#include <hawser/common.h>

/* False of NaN. */
static inline bool within(double value, double min, double max)
{
    return value >= min && value <= max;
}

/* `key` is NULL for a name that was not found. */
HawserStatus checked_set_tuning(Tuning *tuning, const TuningKey *key, double value);
HawserStatus checked_get_tuning(const Tuning *tuning, const TuningKey *key, double *value);

/* A copy on the heap, or NULL if `original` is NULL or memory has run out. */
void *checked_copy(const void *original, size_t size);
