#include "shared/base/rate_limiter.h"

bool rate_limiter_is_spent(const RateLimiter *limiter, Rate rate, double now)
{
    return (limiter->full_at - now) * rate.per_second > rate.burst - 0.999;
}

bool rate_limiter_take(RateLimiter *limiter, Rate rate, double now)
{
    if (rate_limiter_is_spent(limiter, rate, now))
        return false;
    limiter->full_at = (limiter->full_at > now ? limiter->full_at : now) + 1 / rate.per_second;
    return true;
}
