#include "shared/course/tick_cost.h"

#include "shared/sim/race/hook.h"
#include "shared/sim/race/race.h"
#include "shared/sim/ticks.h"

/* The weights follow the loops of shared/sim. */
enum {
    CAST_TESTS = 4,             /* for each corner that a cast passes */
    PUSHES = 8,                 /* out of solids, in one move */
    TRIGGER_TESTS = 6,          /* for each corner of a trigger, in a substep */
    WRAP_SWEEPS = 12,           /* in a tick */
    MOVES_PER_TIE = 2,          /* in a substep */
    SHAPE_TESTS = 4,            /* for a shape's nearest point, besides its corners */
    PLACEMENT_TESTS = 8,        /* for a moving part, besides its corners */
    CHECK_NODES_MAX = 40000000, /* that the check itself visits */
};

static const double finest_area = 0.5;

static bool heavy_allowed;

typedef struct {
    double nodes, shapes, corners;
} ShapeCounts;

typedef struct {
    const Level *level;
    double nodes_visited;
    Vec2 place; /* the middle of the latest area */
} Estimator;

/* As if every door were shut, and every crumble there. */
static void count_devices(const DeviceList *devices, Roles roles, Bounds area, ShapeCounts *counts)
{
    for (int i = 0; i < devices->count; i++) {
        const Geometry *own = &devices->items[i].geometry;
        if (!device_kinds[devices->items[i].kind].tangible)
            continue;
        counts->nodes += own->shape_count;
        for (const Shape *shape = own->shapes; shape < own->shapes + own->shape_count; shape++)
            if ((roles >> shape->role & 1) && bounds_overlap(shape->bounds, area)) {
                counts->shapes++;
                counts->corners += shape->corner_count;
            }
    }
}

/* As if each were everywhere that it can be. */
static void count_moving(const MovingParts *parts, Roles roles, Bounds area, ShapeCounts *counts)
{
    for (const MovingPart *part = parts->items; part < parts->items + parts->count; part++) {
        const Geometry *own = &part->geometry;
        counts->nodes += own->shape_count;
        if (!(roles >> moving_part_role(part) & 1) || !bounds_overlap(part->sweep, area))
            continue;
        counts->shapes += own->shape_count;
        for (uint32_t i = 0; i < own->shape_count; i++)
            counts->corners += own->shapes[i].corner_count;
    }
}

/* All that a query within `reach` of `area` can visit. */
static ShapeCounts count_near(Estimator *estimator, Roles roles, Bounds area, double reach)
{
    const Geometry *geometry = &estimator->level->geometry;
    area = bounds_union(bounds_around(area.min, reach), bounds_around(area.max, reach));
    ShapeCounts counts = {0};
    for (uint32_t i = 0; i < geometry->node_count;) {
        counts.nodes++;
        const TreeNode *node = &geometry->nodes[i];
        const bool met = (node->roles & roles) && bounds_overlap(node->bounds, area);
        if (met && node->shape) {
            counts.shapes++;
            counts.corners += node->shape->corner_count;
        }
        i = met ? i + 1 : node->skip;
    }
    count_devices(&estimator->level->devices, roles, area, &counts);
    if (estimator->level->moving.count > 0)
        count_moving(&estimator->level->moving, roles, area, &counts);
    estimator->nodes_visited += counts.nodes;
    return counts;
}

static double tests_of(ShapeCounts counts, double per_corner)
{
    return counts.nodes + counts.corners * per_corner;
}

/* The hook sends a ray to each anchor and prop in range, and a cast along each way of its fan. */
static double rope_cost(Estimator *estimator, Bounds area)
{
    const Tuning *tuning = &estimator->level->tuning;
    /* A zone may lengthen the hook's reach. */
    const double range = devices_include(&estimator->level->devices, DEVICE_ZONE)
                             ? tuning->grappler.max_rope
                             : hook_reach(tuning);
    const ShapeCounts anchors = count_near(estimator, 1 << ROLE_ANCHOR, area, range);
    const double rays = anchors.shapes + estimator->level->layout.prop_count;
    const double fan = tuning->hook_solids != 0 ? FAN_SIZE : 0;
    double cost = (1 + fan) * tests_of(anchors, CAST_TESTS);
    if (rays + fan > 0)
        cost +=
            (rays + fan) * tests_of(count_near(estimator, ROLES_BLOCKING, area, range), CAST_TESTS);
    if (tuning->wrap != 0)
        cost += WRAP_SWEEPS *
                tests_of(count_near(estimator, ROLES_BLOCKING, area, tuning->grappler.max_rope), 1);
    return cost;
}

/* A fast circle moves in pieces of half its radius. It walks the tree once a tick, unless it has
 * too many shapes near it to keep in a list. */
static double moves_cost(Estimator *estimator, Bounds area, double radius, double moves_per_substep)
{
    const ShapeCounts near = count_near(estimator, ROLES_BLOCKING, area, radius);
    const double pieces = ceil(estimator->level->tuning.speed_cap * SUBSTEP_SECONDS / (radius / 2));
    const double push = near.shapes * SHAPE_TESTS + near.corners / 2 +
                        (near.shapes < SHAPE_CACHE_MAX ? 0 : near.nodes);
    return moves_per_substep * (near.nodes + SUBSTEPS * pieces * PUSHES * push);
}

/* Props can be dragged anywhere, so all of them count in every place, as a heap in which each pair
 * makes a move. A heap that is also wedged makes up to eight times as many, but counting those
 * would refuse ordinary courses. */
static double props_cost(Estimator *estimator, Bounds area)
{
    const PropLayout *layout = &estimator->level->layout;
    const double count = layout->prop_count;
    double cost = 0;
    for (int i = 0; i < layout->prop_count; i++)
        cost += moves_cost(estimator, area, layout->props[i].radius,
                           (count + 1) / 2 + layout->tie_count * MOVES_PER_TIE / count);
    return cost;
}

/* Once a tick, each body is tested against each device along its way, as against a trigger. */
static double devices_cost(const Level *level, Bounds area)
{
    double radius = RACER_RADIUS;
    for (int i = 0; i < level->layout.prop_count; i++)
        radius = max_real(radius, level->layout.props[i].radius);
    const double reach = radius + level->tuning.speed_cap * TICK_SECONDS;
    area = bounds_union(bounds_around(area.min, reach), bounds_around(area.max, reach));
    double cost = level->devices.count;
    for (int i = 0; i < level->devices.count; i++) {
        const Geometry *own = &level->devices.items[i].geometry;
        uint32_t cursor = 0;
        for (const Shape *shape; (shape = geometry_next(own, ROLES_ALL, area, &cursor));)
            cost += 2 + shape->corner_count * TRIGGER_TESTS;
    }
    return cost * (1 + level->layout.prop_count);
}

/* Props can bring any moving part into play. Each is placed for every substep, and for the hook. */
static double posing_cost(const Level *level)
{
    ShapeCounts counts = {0};
    if (level->moving.count > 0)
        count_moving(&level->moving, ROLES_ALL, level->geometry.bounds, &counts);
    return (SUBSTEPS + 2) * (counts.corners + PLACEMENT_TESTS * counts.shapes);
}

static double cost_within(Estimator *estimator, Bounds area)
{
    const ShapeCounts triggers = count_near(estimator, ROLES_TRIGGER, area, RACER_RADIUS);
    return moves_cost(estimator, area, RACER_RADIUS, 1) + props_cost(estimator, area) +
           SUBSTEPS * tests_of(triggers, TRIGGER_TESTS) + rope_cost(estimator, area) +
           devices_cost(estimator->level, area) + posing_cost(estimator->level);
}

double tick_cost_within(const Level *level, Bounds area)
{
    return cost_within(&(Estimator){.level = level}, area);
}

/* No part of an area costs more than the whole, so only an area over the limit is halved. */
static bool stays_under(Estimator *estimator, Bounds area, double limit)
{
    estimator->place = bounds_centre(area);
    if (cost_within(estimator, area) <= limit)
        return true;
    const Vec2 size = vec_sub(area.max, area.min);
    if (max_real(size.x, size.y) <= finest_area || estimator->nodes_visited > CHECK_NODES_MAX)
        return false;
    Bounds first = area;
    Bounds second = area;
    if (size.x >= size.y)
        first.max.x = second.min.x = estimator->place.x;
    else
        first.max.y = second.min.y = estimator->place.y;
    return stays_under(estimator, first, limit) && stays_under(estimator, second, limit);
}

bool tick_cost_check(const Level *level, double limit, Error *error)
{
    Estimator estimator = {.level = level};
    return kit_game(level->kit) != GAME_RACE ||
           stays_under(&estimator, level->geometry.bounds, limit) ||
           error_set(error,
                     "it is too heavy: near x = %.0f, y = %.0f a tick could take more than the "
                     "limit of %.0f collision tests, as too many shapes overlap there, or too "
                     "many anchors and solids are in the hook's reach",
                     estimator.place.x, estimator.place.y, limit);
}

bool tick_cost_check_own(const Level *level, Error *error)
{
    Error cause;
    return heavy_allowed || tick_cost_check(level, TICK_COST_MAX, &cause) ||
           error_set(error, "%s: thin them out, or give --" ALLOW_HEAVY_FLAG, cause.text);
}

Option heavy_courses_option(void)
{
    return (Option){ALLOW_HEAVY_FLAG, NULL, "open your own files even if they are too heavy",
                    .flag = &heavy_allowed};
}

bool heavy_courses_are_allowed(void)
{
    return heavy_allowed;
}
