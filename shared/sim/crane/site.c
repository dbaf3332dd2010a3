#include "shared/sim/crane/site.h"

SiteShapes site_shapes(const Level *level)
{
    if (!level->task.drawn)
        return (SiteShapes){quay_shapes, QUAY_SHAPE_COUNT};
    return (SiteShapes){level->geometry.shapes, level->geometry.shape_count};
}

Bounds site_bounds(const Level *level)
{
    const CraneTask *task = &level->task;
    Bounds bounds = {{task->boom.min_x, task->boom.y}, {task->boom.max_x, task->boom.y}};
    for (uint32_t i = 0; i < task->box_count; i++) {
        const TaskBox *box = &task->boxes[i];
        bounds = bounds_union(bounds, box_bounds(box->start.base, box->size));
        bounds = bounds_union(bounds, box_bounds(box->cell.base, box->size));
    }
    return bounds;
}

const BoxPlace *site_box_place(const Crane *crane, const Level *level, uint32_t box)
{
    const TaskBox *plan = &level->task.boxes[box];
    if (box < crane->progress.stage)
        return &plan->cell;
    const bool waits = box == crane->progress.stage ? !crane->carrying : level->task.drawn;
    return waits ? &plan->start : NULL;
}

uint32_t site_obstacles(const Crane *crane, const Level *level, Bounds out[SITE_OBSTACLES_MAX])
{
    const CraneTask *task = &level->task;
    const SiteShapes shapes = site_shapes(level);
    uint32_t count = 0;
    for (uint32_t i = 0; i < shapes.count; i++) {
        const Shape *shape = &shapes.items[i];
        out[count++] =
            shape->role == ROLE_ABOARD ? ship_sweep(&task->ship, shape->bounds) : shape->bounds;
    }
    for (uint32_t box = 0; box < task->box_count; box++) {
        const BoxPlace *place = site_box_place(crane, level, box);
        if (!place)
            continue;
        const Bounds bounds = box_bounds(place->base, task->boxes[box].size);
        out[count++] = place->aboard ? ship_sweep(&task->ship, bounds) : bounds;
    }
    return count;
}

static double drawn_surface(const Crane *crane, const Level *level, double left, double right)
{
    const CraneTask *task = &level->task;
    const double highest = task->boom.y - task->rope_min;
    double top = task->boom.y - task->rope_max - crane_depth(crane, level);
    Bounds obstacles[SITE_OBSTACLES_MAX];
    const uint32_t count = site_obstacles(crane, level, obstacles);
    for (uint32_t i = 0; i < count; i++)
        if (right > obstacles[i].min.x && left < obstacles[i].max.x && obstacles[i].min.y < highest)
            top = max_real(top, obstacles[i].max.y);
    return top;
}

double crane_surface(const Crane *crane, const Level *level, double x0, double x1)
{
    if (level->task.drawn) {
        const double half = crane_width(crane, level) / 2;
        return drawn_surface(crane, level, x0 - half, x1 + half);
    }
    return surface_under(crane->progress.stage, crane_box_is_waiting(crane), x0 - BOX_LENGTH / 2,
                         x1 + BOX_LENGTH / 2);
}
