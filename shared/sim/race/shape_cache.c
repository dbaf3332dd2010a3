#include "shared/sim/race/shape_cache.h"

#include "shared/sim/shape_index.h"

static void keep(ShapeCache *nearby, const Shape *shape)
{
    nearby->shapes[nearby->count++] = shape;
    nearby->roles |= (Roles)(1 << shape->role);
}

static void fill(ShapeCache *nearby)
{
    nearby->count = shape_index_collect(nearby->geometry, ROLES_BLOCKING | ROLES_TRIGGER,
                                        &nearby->area, nearby->shapes, SHAPE_CACHE_MAX);
    if (nearby->count == SHAPE_CACHE_MAX)
        nearby->area = BOUNDS_EMPTY;
    nearby->roles = 0;
    for (uint32_t i = 0; i < nearby->count; i++)
        nearby->roles |= (Roles)(1 << nearby->shapes[i]->role);
}

/* Small enough to be inlined, so that `area` does not go by way of the stack. */
inline void shape_cache_gather(ShapeCache *nearby, const Geometry *geometry, Bounds area)
{
    nearby->geometry = geometry;
    nearby->area = area;
    fill(nearby);
}

void shape_cache_narrow(ShapeCache *nearby, const ShapeCache *wider, Bounds area)
{
    if (!bounds_cover(wider->area, area)) {
        shape_cache_gather(nearby, wider->geometry, area);
        return;
    }
    nearby->geometry = wider->geometry;
    nearby->area = area;
    nearby->count = 0;
    nearby->roles = 0;
    for (uint32_t i = 0; i < wider->count; i++)
        if (bounds_overlap(wider->shapes[i]->bounds, area))
            keep(nearby, wider->shapes[i]);
}

void shape_cache_trim(ShapeCache *nearby)
{
    const uint32_t count = nearby->count;
    nearby->count = 0;
    nearby->roles = 0;
    for (uint32_t i = 0; i < count; i++)
        if (nearby->shapes[i]->move || !shape_avoids(nearby->shapes[i], nearby->area))
            keep(nearby, nearby->shapes[i]);
}
