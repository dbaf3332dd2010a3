/* A crane's task: its boom, its boxes and their cells, the ship and the weather. It is either drawn
 * in Tiled or the released quay, and both are described alike. Places on the ship are given as they
 * are at rest; ship.h moves them. What depends on a run is in crane_state.h and site.h. */
#pragma once

#include "shared/sim/geometry.h"

enum { TASK_BOXES_MAX = 12, TASK_SHAPES_MAX = 256 };

/* What each role means among the shapes of a task (site_shapes). */
#define ROLE_SHORE ROLE_SOLID
#define ROLE_ABOARD ROLE_SLICK    /* a solid that moves with the ship */
#define ROLE_KEEP_OUT ROLE_HAZARD /* stops nothing, but to enter it is a strike */

/* Where a box stands. */
typedef struct {
    Vec2 base; /* the middle of its underside */
    bool aboard;
} BoxPlace;

typedef struct {
    Vec2 size;
    BoxPlace start, cell;
} TaskBox;

typedef struct {
    double y;            /* of its underside, where the rope hangs from */
    double min_x, max_x; /* the trolley's end stops */
} Boom;

/* Each motion is a sine of the run's ticks. A ship that lies still has no heave and no roll. */
typedef struct {
    Vec2 pivot;
    double heave, heave_period; /* metres either way; seconds */
    double roll, roll_period;   /* degrees either way; seconds */
} Ship;

typedef struct {
    bool drawn;
    Boom boom;
    double rope_min, rope_max;
    double start_rope, start_swing; /* metres; degrees. The trolley starts above the first box. */
    double spreader_width;          /* while it is empty: that of the narrowest box */
    uint32_t box_count;             /* 1 or more; they are moved in this order */
    TaskBox boxes[TASK_BOXES_MAX];
    Ship ship;
    uint32_t calm_boxes;      /* how many are seated before the wind comes */
    double wind_delay;        /* seconds more until it does */
    double gust, gust_period; /* the most that a gust adds, in m/s^2; the seconds that one lasts */
} CraneTask;

/* The task of a crane level that draws none. */
extern const CraneTask quay_task;

/* The rectangle of a box that stands level at `base`. */
static inline Bounds box_bounds(Vec2 base, Vec2 size)
{
    return (Bounds){{base.x - size.x / 2, base.y}, {base.x + size.x / 2, base.y + size.y}};
}
