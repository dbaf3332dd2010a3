/* The range of a number that a course sets by name. */
#pragma once

#include "shared/base/error.h"

#include <math.h>

typedef struct {
    double min, max;
    bool whole;
} Range;

static inline bool range_check(const char *name, double value, Range range, Error *error)
{
    return (value >= range.min && value <= range.max && (!range.whole || value == floor(value))) ||
           error_set(error, "%s is %.10g, but must be a %snumber from %g to %g", name, value,
                     range.whole ? "whole " : "", range.min, range.max);
}
