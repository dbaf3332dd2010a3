#include "shared/course/task_clearance.h"

#include "shared/course/load_path.h"
#include "shared/sim/crane/overlap.h"

static const double graze = 0.01; /* metres of overlap that do not count */

/* Fetching one box, or carrying it to its cell. */
typedef struct {
    const Level *level;
    Crane crane;
    LoadSpace space;
    const char *load, *goal; /* in words */
} Errand;

/* A path ends above whatever has the goal within its bounds, so this looks at the shapes below. */
static bool check_descent(const Errand *errand, Error *error)
{
    const Level *level = errand->level;
    const Vec2 goal = errand->space.goal;
    const double width = crane_width(&errand->crane, level);
    const Bounds shaft = {
        {goal.x - width / 2 + graze, goal.y - crane_depth(&errand->crane, level) + graze},
        {goal.x + width / 2 - graze, load_space_surface(&errand->space, goal).y - graze}};
    if (shaft.max.y <= goal.y)
        return true;
    const SiteShapes shapes = site_shapes(level);
    Bounds obstacles[SITE_OBSTACLES_MAX];
    const uint32_t count = site_obstacles(&errand->crane, level, obstacles);
    for (uint32_t i = 0; i < count; i++) {
        const bool is_shape = i < shapes.count;
        if (is_shape ? overlap_of_shape(&shapes.items[i], shaft).depth == 0
                     : !bounds_overlap(obstacles[i], shaft))
            continue;
        const Vec2 place = bounds_centre(obstacles[i]);
        const bool zone = is_shape && shapes.items[i].role == ROLE_KEEP_OUT;
        return error_set(error,
                         "the gap is too narrow to lower %s, %.1f m wide, to %s: the %s at "
                         "x = %.1f, y = %.1f is in the way",
                         errand->load, width, errand->goal,
                         zone       ? "keep-out zone"
                         : is_shape ? "solid"
                                    : "box",
                         place.x, place.y);
    }
    return true;
}

/* The one obstacle between `from` and the goal that reaches highest from below, if the load cannot
 * be lifted over it. */
static const Bounds *find_wall(const LoadSpace *space, Vec2 from)
{
    const Bounds *wall = NULL;
    for (uint32_t i = 0; i < space->count; i++) {
        const Bounds *bounds = &space->blocked[i];
        const bool between = bounds->max.x > min_real(from.x, space->goal.x) &&
                             bounds->min.x < max_real(from.x, space->goal.x);
        if (between && bounds->max.y >= space->reach.max.y && bounds->min.y < space->reach.max.y &&
            (!wall || bounds->min.y < wall->min.y))
            wall = bounds;
    }
    return wall;
}

static bool check_path(const Errand *errand, Vec2 from, Error *error)
{
    const LoadSpace *space = &errand->space;
    Leg leg;
    if (load_path_first_leg(space, from, (Vec2){0, 0}, &leg))
        return true;
    const double depth = crane_depth(&errand->crane, errand->level);
    const Bounds *wall = find_wall(space, from);
    if (wall)
        return error_set(
            error,
            "the wall or zone at x = %.1f is too high for %s: its top is at y = %.1f, the load "
            "clears y = %.1f at most, and any gap below is too narrow",
            bounds_centre(*wall).x, errand->load, wall->max.y - depth, space->reach.max.y - depth);
    return error_set(error,
                     "%s is shut off: every gap on the way from x = %.1f to x = %.1f is too narrow "
                     "for %s, %.1f m wide and %.1f m high",
                     errand->goal, from.x, space->goal.x, errand->load,
                     crane_width(&errand->crane, errand->level), depth);
}

bool task_clearance_check(const Level *level, Error *error)
{
    Level still = *level;
    still.task.ship.heave = still.task.ship.roll = 0;
    const CraneTask *task = &still.task;
    Vec2 from = {task->boxes[0].start.base.x, task->boom.y - task->start_rope};
    for (uint32_t step = 0; step < 2 * task->box_count; step++) {
        const bool carrying = step % 2;
        Errand errand = {&still,
                         {.progress.stage = step / 2, .carrying = carrying},
                         .load = carrying ? "the box" : "the spreader",
                         .goal = carrying ? "its cell" : "its place"};
        load_space_survey(&errand.space, &errand.crane, &still);
        if (!check_descent(&errand, error) || !check_path(&errand, from, error))
            return error_within(error, "box %u cannot be %s", step / 2 + 1,
                                carrying ? "seated" : "picked up");
        from = errand.space.goal;
    }
    return true;
}
