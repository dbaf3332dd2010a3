#include "shared/base/allowance.h"

bool allowance_is_spent(const Allowance *allowance, Rate rate, double now)
{
    return (allowance->full_at - now) * rate.per_second > rate.burst - 0.999;
}

bool allowance_take(Allowance *allowance, Rate rate, double now)
{
    if (allowance_is_spent(allowance, rate, now))
        return false;
    allowance->full_at =
        (allowance->full_at > now ? allowance->full_at : now) + 1 / rate.per_second;
    return true;
}
