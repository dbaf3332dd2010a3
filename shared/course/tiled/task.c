#include "shared/course/tiled/task.h"

#include "shared/course/range.h"
#include "shared/course/task_clearance.h"
#include "shared/course/task_settings.h"
#include "shared/course/task_validation.h"
#include "shared/course/tiled/json.h"
#include "shared/sim/crane/overlap.h"

#include <stdlib.h>

/* In metres. */
static const double settle_reach = 0.5; /* how far a box or a cell moves to meet its floor */
static const double graze = 1e-3;
static const double usual_rope_min = 2;
static const double start_above_box = 4;

TiledTask tiled_task_begin(void)
{
    return (TiledTask){.task = task_blank()};
}

bool tiled_is_task_property(const char *name)
{
    for (const TaskSetting *setting = task_settings; setting->name; setting++)
        if (!setting->of_ship && tiled_word_is(name, setting->name))
            return true;
    return tiled_word_is(name, "calm_boxes") || tiled_word_is(name, "tile_shapes");
}

static bool read_rectangle(const Outline *outline, Bounds *bounds, Error *error)
{
    bool upright = outline->kind == OUTLINE_POLYGON && outline->count == 4;
    for (size_t i = 0; upright && i < 4; i++) {
        const Vec2 edge = vec_sub(outline->points[(i + 1) % 4], outline->points[i]);
        upright = min_real(fabs(edge.x), fabs(edge.y)) < graze;
    }
    if (!upright)
        return error_set(error, "it must be a rectangle that is not rotated");
    *bounds =
        bounds_union(bounds_around(outline->points[0], 0), bounds_around(outline->points[2], 0));
    return geometry_snap(&bounds->min, error) && geometry_snap(&bounds->max, error);
}

static bool add_boom(TiledTask *draft, Bounds bounds, Error *error)
{
    if (draft->has_boom)
        return error_set(error, "it is a second boom: keep only one");
    draft->has_boom = true;
    draft->task.boom = (Boom){bounds.min.y, bounds.min.x, bounds.max.x};
    return bounds.max.x > bounds.min.x || error_set(error, "it has no length: drag it wider");
}

static bool add_ordered(TaskObjects *list, const json_t *object, Bounds bounds, Error *error)
{
    TaskObject added = {bounds, tiled_number_in(object, "id"), 1};
    if (!tiled_property_number(object, "order", &added.order, error))
        return false;
    if (list->count == TASK_BOXES_MAX)
        return error_set(error, "a task can have at most %d boxes, each with a cell",
                         TASK_BOXES_MAX);
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i].order == added.order)
            return error_set(error,
                             "object %.0f has the order %g too: give each its own int property "
                             "\"order\"",
                             list->items[i].id, added.order);
    list->items[list->count++] = added;
    return true;
}

static bool read_setting(CraneTask *task, const TaskSetting *setting, const json_t *owner,
                         Error *error)
{
    double value = setting->standard;
    return tiled_property_number(owner, setting->name, &value, error) &&
           (value == setting->standard || task_setting_set(task, setting, value, error));
}

static bool add_ship(TiledTask *draft, const json_t *object, Error *error)
{
    for (uint32_t i = 0; task_settings[i].name; i++) {
        const TaskSetting *setting = &task_settings[i];
        if (!setting->of_ship || !tiled_property(object, setting->name))
            continue;
        CraneTask own = task_blank();
        if (!read_setting(&own, setting, object, error))
            return false;
        const double value = task_setting_get(&own, setting);
        if (draft->given >> i & 1 && value != task_setting_get(&draft->task, setting))
            return error_set(error,
                             "its %s differs from that of another part of the ship: give it on "
                             "only one",
                             setting->name);
        draft->given |= 1U << i;
        if (!task_setting_set(&draft->task, setting, value, error))
            return false;
    }
    return true;
}

bool tiled_task_add(TiledTask *draft, TaskPart part, const json_t *object, const Outline *outline,
                    Error *error)
{
    if (part == TASK_SHIP)
        return add_ship(draft, object, error);
    Bounds bounds = {{0, 0}, {0, 0}};
    if (!read_rectangle(outline, &bounds, error))
        return false;
    if (part == TASK_BOOM)
        return add_boom(draft, bounds, error);
    return add_ordered(part == TASK_BOX ? &draft->boxes : &draft->cells, object, bounds, error);
}

static bool read_properties(CraneTask *task, const json_t *map, Error *error)
{
    for (const TaskSetting *setting = task_settings; setting->name; setting++)
        if (!setting->of_ship && !read_setting(task, setting, map, error))
            return false;
    double calm = 0;
    if (!tiled_property_number(map, "calm_boxes", &calm, error) ||
        !range_check("calm_boxes", calm, (Range){0, TASK_BOXES_MAX - 1, true}, error))
        return false;
    task->calm_boxes = (uint32_t)calm;
    return true;
}

static int compare_orders(const void *left, const void *right)
{
    const TaskObject *a = left;
    const TaskObject *b = right;
    return COMPARE(a->order, b->order);
}

static bool check_partners(const TaskObjects *list, const char *word, const TaskObjects *others,
                           const char *other_word, Error *error)
{
    for (const TaskObject *object = list->items; object < list->items + list->count; object++)
        if (!bsearch(object, others->items, others->count, sizeof *object, compare_orders))
            return error_set(error,
                             "object %.0f (%s): no %s has its order, %g: draw a rectangle of the "
                             "class \"%s\" with that order",
                             object->id, word, other_word, object->order, other_word);
    return true;
}

static BoxPlace place_of(Bounds bounds)
{
    return (BoxPlace){{grid_snap(bounds_centre(bounds).x), bounds.min.y}, false};
}

static bool pair_up(TiledTask *draft, TaskIds *ids, Error *error)
{
    qsort(draft->boxes.items, draft->boxes.count, sizeof(TaskObject), compare_orders);
    qsort(draft->cells.items, draft->cells.count, sizeof(TaskObject), compare_orders);
    if (!check_partners(&draft->boxes, "box", &draft->cells, "cell", error) ||
        !check_partners(&draft->cells, "cell", &draft->boxes, "box", error))
        return false;
    for (uint32_t i = 0; i < draft->boxes.count; i++) {
        const TaskObject *box = &draft->boxes.items[i];
        const TaskObject *cell = &draft->cells.items[i];
        task_add_box(&draft->task, (TaskBox){vec_sub(box->bounds.max, box->bounds.min),
                                             place_of(box->bounds), place_of(cell->bounds)});
        ids->box[i] = box->id;
        ids->cell[i] = cell->id;
    }
    return true;
}

/* The highest that a convex shape's outline is from `left` to `right`; -INFINITY if it is not. */
static double top_between(const Shape *shape, double left, double right)
{
    double top = -INFINITY;
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        const Vec2 a = shape->corners[i].pos;
        const Vec2 b = shape->corners[(i + 1) % shape->corner_count].pos;
        const double from = max_real(min_real(a.x, b.x), left);
        const double to = min_real(max_real(a.x, b.x), right);
        if (from > to)
            continue;
        if (a.x == b.x) {
            top = max_real(top, max_real(a.y, b.y));
            continue;
        }
        const double slope = (b.y - a.y) / (b.x - a.x);
        top = max_real(top, a.y + max_real(slope * (from - a.x), slope * (to - a.x)));
    }
    return top;
}

typedef struct {
    double drawn_y;
    double y; /* -INFINITY while none is found */
    bool aboard;
} Floor;

static void offer_floor(Floor *floor_found, double y, bool aboard)
{
    if (fabs(y - floor_found->drawn_y) <= settle_reach && y > floor_found->y)
        *floor_found = (Floor){floor_found->drawn_y, y, aboard};
}

/* Stands a place on the solid or the box that is nearly under it when its box's turn comes. Returns
 * whether there is one. */
static bool settle(const Level *level, uint32_t box, BoxPlace *place, bool is_cell)
{
    const CraneTask *task = &level->task;
    const double left = place->base.x - task->boxes[box].size.x / 2 + graze;
    const double right = place->base.x + task->boxes[box].size.x / 2 - graze;
    Floor found = {place->base.y, -INFINITY, false};
    for (uint32_t i = 0; i < level->geometry.shape_count; i++) {
        const Shape *shape = &level->geometry.shapes[i];
        if (shape->role != ROLE_KEEP_OUT)
            offer_floor(&found, top_between(shape, left, right), shape->role == ROLE_ABOARD);
    }
    for (uint32_t other = is_cell ? 0 : box + 1; other < task->box_count; other++) {
        const TaskBox *plan = &task->boxes[other];
        const BoxPlace *stands = other < box ? &plan->cell : &plan->start;
        const Bounds bounds = box_bounds(stands->base, plan->size);
        if (other != box && bounds.min.x < right && bounds.max.x > left &&
            bounds.min.y < place->base.y - graze)
            offer_floor(&found, bounds.max.y, stands->aboard);
    }
    if (found.y == -INFINITY)
        return false;
    *place = (BoxPlace){{place->base.x, ceil(found.y * GRID_STEPS) / GRID_STEPS}, found.aboard};
    return true;
}

/* A box waits on those that go after it, and is seated on those that went before. Returns the first
 * cell with no floor, or the count of boxes. */
static uint32_t settle_all(Course *course, const TaskIds *ids)
{
    CraneTask *task = &course->level.task;
    for (uint32_t box = task->box_count; box-- > 0;)
        if (!settle(&course->level, box, &task->boxes[box].start, false))
            warnings_add(&course->warnings, "object %.0f (box) has nothing under it",
                         ids->box[box]);
    uint32_t box = 0;
    while (box < task->box_count && settle(&course->level, box, &task->boxes[box].cell, true))
        box++;
    return box;
}

static Vec2 ship_middle(const Geometry *geometry)
{
    Bounds hull = BOUNDS_EMPTY;
    for (uint32_t i = 0; i < geometry->shape_count; i++)
        if (geometry->shapes[i].role == ROLE_ABOARD)
            hull = bounds_union(hull, geometry->shapes[i].bounds);
    if (hull.min.x > hull.max.x)
        return (Vec2){0, 0};
    const Vec2 middle = bounds_centre(hull);
    return (Vec2){grid_snap(middle.x), grid_snap(middle.y)};
}

/* Gives the rope what lengths the map left out. It reaches the lowest box and cell even when a wind
 * holds it aside. */
static void fit_rope(Level *level)
{
    CraneTask *task = &level->task;
    RopeReach span = {INFINITY, 0};
    for (const TaskBox *box = task->boxes; box < task->boxes + task->box_count; box++) {
        const RopeReach start = task_rope_to(task, &box->start, box->size);
        const RopeReach cell = task_rope_to(task, &box->cell, box->size);
        span.least = min_real(span.least, min_real(start.least, cell.least));
        span.most = max_real(span.most, max_real(start.most, cell.most));
    }
    if (task->rope_min == 0)
        task->rope_min = clamp(floor(span.least) - 1, 1, usual_rope_min);
    if (task->rope_max == 0)
        task->rope_max = clamp(ceil(span.most * 1.05 + 0.5), task->rope_min + 1,
                               task_setting_find("rope_max")->max);
    if (task->start_rope != 0)
        return;
    const double to_first = task_rope_to(task, &task->boxes[0].start, task->boxes[0].size).least;
    task->start_rope = clamp(grid_snap(to_first - start_above_box), task->rope_min, task->rope_max);
    while (task->start_rope > task->rope_min && !task_starts_clear(level))
        task->start_rope = max_real(task->start_rope - 0.5, task->rope_min);
}

static void warn_of_sizes(const TiledTask *draft, Warnings *warnings)
{
    for (uint32_t i = 0; i < draft->cells.count; i++) {
        const TaskObject *cell = &draft->cells.items[i];
        const Vec2 size = draft->task.boxes[i].size;
        if (vec_distance(vec_sub(cell->bounds.max, cell->bounds.min), size) > settle_reach)
            warnings_add(warnings,
                         "object %.0f (cell) is not the size of its box, %.4g by %.4g m: only the "
                         "middle of its underside counts",
                         cell->id, size.x, size.y);
    }
}

bool tiled_task_finish(TiledTask *draft, const json_t *map, Course *course, Error *error)
{
    Level *level = &course->level;
    TaskIds ids = {0};
    if (!draft->has_boom)
        return error_set(error, "no boom: draw a rectangle of the class \"boom\" above the boxes");
    if (draft->boxes.count == 0)
        return error_set(error, "no box: draw a rectangle of the class \"box\"");
    if (!task_validate_shapes(&level->geometry, error) ||
        !read_properties(&draft->task, map, error) || !pair_up(draft, &ids, error))
        return false;
    level->task = draft->task;
    level->task.ship.pivot = ship_middle(&level->geometry);
    if (!tiled_property(map, "wind"))
        level->tuning.crane.wind = 0;
    const uint32_t floorless = settle_all(course, &ids);
    fit_rope(level);
    if (!task_validate(level, &ids, error))
        return false;
    if (floorless < level->task.box_count)
        return error_set(error,
                         "object %.0f (cell): nothing is under it when its turn comes: stand it on "
                         "a solid, the ship or an earlier cell",
                         ids.cell[floorless]);
    Error barred;
    if (!task_clearance_check(level, &barred))
        warnings_add(&course->warnings, "%s", barred.text);
    warn_of_sizes(draft, &course->warnings);
    return true;
}
