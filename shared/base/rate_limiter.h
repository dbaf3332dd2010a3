/* A limit on how often something may happen, which allows a burst. */
#pragma once

#include <stdbool.h>

typedef struct {
    double per_second, burst;
} Rate;

/* All zero is a full one. */
typedef struct {
    double full_at; /* seconds */
} RateLimiter;

bool rate_limiter_is_spent(const RateLimiter *limiter, Rate rate, double now);
/* Uses one up, or returns false if none is left. */
bool rate_limiter_take(RateLimiter *limiter, Rate rate, double now);
