/* The solids and triggers in an area: one search of the geometry then serves a whole tick. */
#pragma once

#include "shared/sim/geometry.h"

#include <stddef.h>

enum { SHAPE_CACHE_MAX = 24 };

typedef struct {
    const Geometry *geometry;
    Bounds area; /* empty if there were too many shapes */
    uint32_t count;
    Roles roles; /* of the shapes */
    const Shape *shapes[SHAPE_CACHE_MAX];
} ShapeCache;

void shape_cache_gather(ShapeCache *nearby, const Geometry *geometry, Bounds area);
/* The same, but with no search if `wider` already holds the shapes of `area`. */
void shape_cache_narrow(ShapeCache *nearby, const ShapeCache *wider, Bounds area);
/* Drops the fixed shapes that are in the area only by their bounds, as a long slope often is. */
void shape_cache_trim(ShapeCache *nearby);

/* Whether it can tell at a glance that no shape of `roles` is in `area`. */
static inline bool shape_cache_rules_out(const ShapeCache *nearby, Roles roles, Bounds area)
{
    return !(nearby->roles & roles) && bounds_cover(nearby->area, area);
}

/* An iterator with the same answers as geometry_next, but quicker within the gathered area. */
typedef struct {
    const Shape *const *next, *const *end;
    const Geometry *uncached; /* NULL if the cache has all the answers */
    Bounds area;
    Roles roles;
    uint32_t cursor;
} ShapeQuery;

static inline ShapeQuery shape_query_start(const ShapeCache *nearby, Roles roles, Bounds area)
{
    const bool cached = bounds_cover(nearby->area, area);
    return (ShapeQuery){nearby->shapes,
                        nearby->shapes + (cached ? nearby->count : 0),
                        cached ? NULL : nearby->geometry,
                        area,
                        roles,
                        0};
}

static inline const Shape *shape_query_next(ShapeQuery *query)
{
    while (query->next < query->end) {
        const Shape *shape = *query->next++;
        if (shape_is_wanted(shape, query->roles, query->area))
            return shape;
    }
    if (__builtin_expect(!query->uncached, true))
        return NULL;
    uint32_t cursor = query->cursor; /* a copy, so that the query can stay in registers */
    const Shape *shape = geometry_next(query->uncached, query->roles, query->area, &cursor);
    query->cursor = cursor;
    return shape;
}
