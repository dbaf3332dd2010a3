/* A limit on how often something may happen, which allows a burst. */
#pragma once

#include <stdbool.h>

typedef struct {
    double per_second, burst;
} Rate;

/* All zero is a full one. */
typedef struct {
    double full_at; /* seconds */
} Allowance;

bool allowance_is_spent(const Allowance *allowance, Rate rate, double now);
/* Uses one up, or returns false if none is left. */
bool allowance_take(Allowance *allowance, Rate rate, double now);
