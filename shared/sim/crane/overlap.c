#include "shared/sim/crane/overlap.h"

static const double slop = 1e-9;

/* A rectangle in the frame of the shape that it is tested against. */
typedef struct {
    Vec2 centre, half;
    Vec2 across; /* its own x axis */
} Rectangle;

static Rectangle rectangle_of(Bounds area)
{
    return (Rectangle){bounds_centre(area), vec_scale(vec_sub(area.max, area.min), 0.5), {1, 0}};
}

static void keep_shallower(Overlap *overlap, double depth, Vec2 normal)
{
    if (depth < overlap->depth)
        *overlap = (Overlap){.depth = depth, .normal = normal};
}

/* By separating axes: the rectangle's two, and the normal of each of the polygon's edges. */
static Overlap overlap_of_polygon(const Corner *corners, uint32_t count, const Rectangle *rectangle)
{
    const Vec2 across = rectangle->across;
    const Vec2 up = vec_left(across);
    const Vec2 half = rectangle->half;
    Overlap overlap = {.depth = INFINITY};
    Bounds span = BOUNDS_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        const Vec2 normal = corners[i].normal;
        const Vec2 to_corner = vec_sub(corners[i].pos, rectangle->centre);
        const double reach =
            half.x * fabs(vec_dot(normal, across)) + half.y * fabs(vec_dot(normal, up));
        keep_shallower(&overlap, reach + vec_dot(normal, to_corner), normal);
        span = bounds_union(
            span, bounds_around((Vec2){vec_dot(to_corner, across), vec_dot(to_corner, up)}, 0));
    }
    keep_shallower(&overlap, half.y + span.max.y, up);
    keep_shallower(&overlap, half.y - span.min.y, vec_scale(up, -1));
    keep_shallower(&overlap, half.x + span.max.x, across);
    keep_shallower(&overlap, half.x - span.min.x, vec_scale(across, -1));
    return overlap.depth > slop ? overlap : (Overlap){0};
}

Overlap overlap_of_shape(const Shape *shape, Bounds area)
{
    const Rectangle rectangle = rectangle_of(area);
    return overlap_of_polygon(shape->corners, shape->corner_count, &rectangle);
}

Bounds overlap_load_bounds(const Crane *crane, const Level *level, Vec2 load)
{
    const double half = crane_width(crane, level) / 2;
    return (Bounds){{load.x - half, load.y - crane_depth(crane, level)},
                    {load.x + half, load.y + SPREADER_HEIGHT}};
}

typedef struct {
    const Ship *ship;
    double seconds;
    Bounds area;
    Overlap deepest;
    bool posed; /* the ship is posed only when a part of it is near */
    ShipPose pose;
} Search;

static void test_polygon(Search *search, const Corner *corners, uint32_t count, bool aboard)
{
    Rectangle rectangle = rectangle_of(search->area);
    Vec2 turn = {1, 0};
    if (aboard) {
        if (!search->posed)
            search->pose = ship_pose(search->ship, search->seconds);
        search->posed = true;
        turn = search->pose.turn;
        rectangle.centre = ship_rest_point(&search->pose, rectangle.centre);
        rectangle.across = (Vec2){turn.x, -turn.y};
    }
    const Overlap overlap = overlap_of_polygon(corners, count, &rectangle);
    if (overlap.depth > search->deepest.depth)
        search->deepest = (Overlap){overlap.depth, vec_rotate(overlap.normal, turn), aboard, false};
}

static void test_box(Search *search, Bounds box, bool aboard)
{
    const Corner corners[] = {{.pos = box.min, .normal = {0, -1}},
                              {.pos = {box.max.x, box.min.y}, .normal = {1, 0}},
                              {.pos = box.max, .normal = {0, 1}},
                              {.pos = {box.min.x, box.max.y}, .normal = {-1, 0}}};
    test_polygon(search, corners, 4, aboard);
}

/* Holds every part of the ship at rest that can come into `area`. It takes no trigonometry. */
static Bounds reach_aboard(const Ship *ship, Bounds area)
{
    const Ship rolling = {.pivot = ship->pivot, .roll = ship->roll};
    area.min.y -= ship->heave;
    area.max.y += ship->heave;
    return ship_sweep(&rolling, area);
}

Overlap overlap_find(const Crane *crane, const Level *level, double seconds, Bounds area)
{
    const CraneTask *task = &level->task;
    const Bounds near[2] = {area, ship_moves(&task->ship) ? reach_aboard(&task->ship, area) : area};
    Search search = {.ship = &task->ship, .seconds = seconds, .area = area};
    bool in_zone = false;
    for (uint32_t i = 0; i < level->geometry.shape_count; i++) {
        const Shape *shape = &level->geometry.shapes[i];
        const bool aboard = shape->role == ROLE_ABOARD;
        if (!bounds_overlap(shape->bounds, near[aboard]))
            continue;
        if (shape->role == ROLE_KEEP_OUT)
            in_zone |= overlap_of_shape(shape, area).depth > 0;
        else
            test_polygon(&search, shape->corners, shape->corner_count, aboard);
    }
    for (uint32_t box = 0; box < task->box_count; box++) {
        const BoxPlace *place = site_box_place(crane, level, box);
        if (!place)
            continue;
        const Bounds bounds = box_bounds(place->base, task->boxes[box].size);
        if (bounds_overlap(bounds, near[place->aboard]))
            test_box(&search, bounds, place->aboard);
    }
    search.deepest.in_zone = in_zone;
    return search.deepest;
}
