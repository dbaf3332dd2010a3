#include "library/checked.h"

#include <stdlib.h>
#include <string.h>

HawserStatus checked_set_tuning(Tuning *tuning, const TuningKey *key, double value)
{
    if (!key)
        return HAWSER_UNKNOWN_KEY;
    Tuning changed = *tuning;
    if (!tuning_set(&changed, key, value))
        return HAWSER_OUT_OF_RANGE;
    if (tuning_conflict(&changed))
        return HAWSER_TUNING_CONFLICT;
    *tuning = changed;
    return HAWSER_OK;
}

HawserStatus checked_get_tuning(const Tuning *tuning, const TuningKey *key, double *value)
{
    if (!key)
        return HAWSER_UNKNOWN_KEY;
    *value = tuning_get(tuning, key);
    return HAWSER_OK;
}

void *checked_copy(const void *original, size_t size)
{
    void *copy = original ? malloc(size) : NULL;
    return copy ? memcpy(copy, original, size) : NULL;
}
