/* The way that a crane's load takes to its goal, over and under what stands between. A way is a
 * series of legs, and on each the load can travel level. All places are those of crane_load. */
#pragma once

#include "shared/sim/crane/site.h"

/* Where the load can be at one stage of a run. Shapes count as their bounds. */
typedef struct {
    Bounds reach;                       /* of the boom and the rope */
    Bounds blocked[SITE_OBSTACLES_MAX]; /* the obstacles, grown by the load's size */
    uint32_t count;
    Vec2 goal; /* with the ship at rest */
} LoadSpace;

typedef struct {
    double x;         /* where it ends */
    double low, high; /* between these heights it is clear all the way */
    bool last;        /* it ends above the goal */
} Leg;

void load_space_survey(LoadSpace *space, const Crane *crane, const Level *level);
bool load_space_is_clear(const LoadSpace *space, Vec2 place, double margin);
/* `place`, raised until it is out of every obstacle. */
Vec2 load_space_surface(const LoadSpace *space, Vec2 place);
/* How far the load may stray to either side while it is hoisted between `place` and `height`. */
double load_space_slack(const LoadSpace *space, Vec2 place, double height);

/* The first leg from `from`. It keeps `margin` from everything, or as much of that as there is room
 * for. Returns false if there is no way, and `leg` then stays at `from`, as high as it can. */
bool load_path_first_leg(const LoadSpace *space, Vec2 from, Vec2 margin, Leg *leg);

/* Where to travel on `leg`, for a load that is now at `height`. */
static inline double leg_height(const Leg *leg, double height)
{
    return leg->last ? leg->low : clamp(height, leg->low, max_real(leg->low, leg->high - 1));
}
