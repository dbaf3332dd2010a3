#include "client/app/render/crane/site_layout.h"

#include "shared/sim/crane/site.h"

static const double draught = 0.4; /* the share of a hull that is under water */

bool site_layout_is_hull(const Shape *shape, const Look *look)
{
    const MaterialArea *area = look ? look_area_of(look, shape->bounds) : NULL;
    return shape->role == ROLE_ABOARD &&
           (!area || area->material == MATERIAL_USUAL || area->material == MATERIAL_HULL);
}

/* The legs stand as far apart as the shore under the boom lets them. */
static void place_legs(SiteLayout *layout, const Level *level)
{
    const Boom *boom = &level->task.boom;
    const SiteShapes shapes = site_shapes(level);
    const double inset = 2 * layout->scale;
    const double first = boom->min_x - inset, last = boom->max_x + inset;
    double left = last, right = first;
    for (const Shape *shape = shapes.items; shape < shapes.items + shapes.count; shape++) {
        const Bounds box = shape->bounds;
        if (shape->role == ROLE_SHORE && box.max.y < boom->y && box.max.x > first &&
            box.min.x < last) {
            left = min_real(left, box.min.x + inset);
            right = max_real(right, box.max.x - inset);
        }
    }
    const bool ashore = max_real(left, first) + inset < min_real(right, last);
    layout->left_leg = ashore ? max_real(left, first) : first;
    layout->right_leg = ashore ? min_real(right, last) : last;
}

/* It floats the hull, and leaves dry every place of a box ashore. */
static double waterline_of(const SiteLayout *layout, const CraneTask *task)
{
    const double lowest = layout->work.min.y;
    double waterline = layout->has_hull ? lerp(layout->hull.min.y, layout->hull.max.y, draught)
                                        : max_real(lowest + WATERLINE_Y * layout->scale,
                                                   lerp(layout->bottom, lowest, draught));
    for (const TaskBox *box = task->boxes; box < task->boxes + task->box_count; box++) {
        if (!box->start.aboard)
            waterline = min_real(waterline, box->start.base.y - 0.6 * layout->scale);
        if (!box->cell.aboard)
            waterline = min_real(waterline, box->cell.base.y - 0.6 * layout->scale);
    }
    return waterline;
}

SiteLayout site_layout(const Level *level, const Look *look)
{
    const Bounds work = site_bounds(level);
    SiteLayout layout = {.work = work,
                         .scale = (work.max.y - work.min.y) / quay_task.boom.y,
                         .waterline = WATERLINE_Y,
                         .bottom = work.min.y,
                         .left_leg = -9,
                         .right_leg = 9};
    if (!level->task.drawn)
        return layout;
    const SiteShapes shapes = site_shapes(level);
    for (const Shape *shape = shapes.items; shape < shapes.items + shapes.count; shape++) {
        if (shape->role != ROLE_KEEP_OUT)
            layout.bottom = min_real(layout.bottom, shape->bounds.min.y);
        if (site_layout_is_hull(shape, look)) {
            layout.hull =
                layout.has_hull ? bounds_union(layout.hull, shape->bounds) : shape->bounds;
            layout.has_hull = true;
        }
    }
    layout.waterline = waterline_of(&layout, &level->task);
    place_legs(&layout, level);
    return layout;
}
