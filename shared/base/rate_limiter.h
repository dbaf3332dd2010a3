/* A token bucket: it limits how often something may happen, and allows a burst. */
#pragma once

#include <stdbool.h>

typedef struct {
    double per_second, burst;
} Rate;

/* All zero is a full bucket. */
typedef struct {
    double full_at; /* seconds */
} RateLimiter;

bool rate_limiter_is_spent(const RateLimiter *limiter, Rate rate, double now);
/* Takes one token, or returns false if none is left. */
bool rate_limiter_take(RateLimiter *limiter, Rate rate, double now);
