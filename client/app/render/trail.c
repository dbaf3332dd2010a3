#include "client/app/render/trail.h"

void trail_add(Trail *trail, Vec2 point, double seconds)
{
    trail->waited += seconds;
    if (trail->waited < 1.0 / TRAIL_HZ)
        return;
    trail->waited = fmod(trail->waited, 1.0 / TRAIL_HZ);
    trail->points[trail->added++ % TRAIL_POINTS] = point;
}

uint32_t trail_length(const Trail *trail)
{
    return trail->added < TRAIL_POINTS ? trail->added : TRAIL_POINTS;
}

Vec2 trail_at(const Trail *trail, uint32_t age)
{
    return trail->points[(trail->added - 1 - age) % TRAIL_POINTS];
}
