/* Measured errors, for their percentiles. */
#pragma once

#include <stddef.h>

typedef struct {
    double *values; /* release with free */
    size_t count, capacity;
} Errors;

void errors_add(Errors *errors, double value);
double errors_percentile(Errors *errors, double percent);
