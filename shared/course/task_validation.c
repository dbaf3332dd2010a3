#include "shared/course/task_validation.h"

#include "shared/course/task_settings.h"
#include "shared/sim/crane/crane.h"
#include "shared/sim/crane/overlap.h"

static const double graze = 1e-3; /* metres by which two things may overlap through rounding */

bool task_validate_shapes(const Geometry *geometry, Error *error)
{
    uint32_t corners = 0;
    for (uint32_t i = 0; i < geometry->shape_count; i++) {
        const Role role = geometry->shapes[i].role;
        if (role != ROLE_SHORE && role != ROLE_ABOARD && role != ROLE_KEEP_OUT)
            return error_set(error, "a crane task has no anchors, checkpoints or finish");
        corners += geometry->shapes[i].corner_count;
    }
    return (geometry->shape_count <= TASK_SHAPES_MAX && corners <= TASK_CORNERS_MAX) ||
           error_set(error,
                     "its solids and zones make %u convex shapes with %u corners, and a task can "
                     "have at most %d with %d: draw fewer or simpler ones",
                     geometry->shape_count, corners, TASK_SHAPES_MAX, TASK_CORNERS_MAX);
}

static bool check_settings(const CraneTask *task, Error *error)
{
    for (const TaskSetting *setting = task_settings; setting->name; setting++)
        if (!task_setting_check(setting, task_setting_get(task, setting), error))
            return false;
    if (task->rope_min >= task->rope_max)
        return error_set(error, "rope_min is %g, but must be less than rope_max, which is %g",
                         task->rope_min, task->rope_max);
    if (task->start_rope < task->rope_min || task->start_rope > task->rope_max)
        return error_set(error, "start_rope is %g, but the rope is from %g to %g long",
                         task->start_rope, task->rope_min, task->rope_max);
    return task->calm_boxes < task->box_count ||
           error_set(error, "calm_boxes is %u, so the wind would never come: the task has only %u",
                     task->calm_boxes, task->box_count);
}

RopeReach task_rope_to(const CraneTask *task, const BoxPlace *place, Vec2 size)
{
    Bounds top = bounds_around((Vec2){place->base.x, place->base.y + size.y}, 0);
    if (place->aboard)
        top = ship_sweep(&task->ship, top);
    return (RopeReach){task->boom.y - top.max.y, task->boom.y - top.min.y};
}

static bool check_reach(const CraneTask *task, const BoxPlace *place, Vec2 size, Error *error)
{
    const double beyond =
        max_real(task->boom.min_x - place->base.x, place->base.x - task->boom.max_x);
    const RopeReach rope = task_rope_to(task, place, size);
    if (beyond > 0)
        return error_set(error, "its middle is %.3g m past the end of the boom: lengthen the boom",
                         beyond);
    if (rope.least <= 0)
        return error_set(error, "its top is not below the boom: raise the boom");
    if (rope.least <= task->rope_min)
        return error_set(
            error, "its top is only %.4g m below the boom, and rope_min is %g: raise the boom",
            rope.least, task->rope_min);
    return rope.most < task->rope_max ||
           error_set(error,
                     "its top is %.4g m below the boom, out of the rope's reach: rope_max is %g, "
                     "and must be more",
                     rope.most, task->rope_max);
}

static bool check_size(Vec2 size, Error *error)
{
    return (min_real(size.x, size.y) >= BOX_SIZE_MIN && max_real(size.x, size.y) <= BOX_SIZE_MAX) ||
           error_set(error, "it is %.4g by %.4g m, but each side must be from %g to %g", size.x,
                     size.y, BOX_SIZE_MIN, BOX_SIZE_MAX);
}

static bool refuse_box_in_the_way(const TaskIds *ids, uint32_t box, bool seated, Error *error)
{
    const char *fault = "in it or on it when its turn comes: move one, or change their order";
    if (!ids)
        return error_set(error, "box %u is %s", box + 1, fault);
    if (seated)
        return error_set(error, "the box of object %.0f is already %s", ids->cell[box], fault);
    return error_set(error, "object %.0f is still %s", ids->box[box], fault);
}

/* That the box, with the spreader on it, has room at `place` when its turn comes. */
static bool check_room(const Level *level, const TaskIds *ids, uint32_t box, const BoxPlace *place,
                       Error *error)
{
    const CraneTask *task = &level->task;
    const Vec2 size = task->boxes[box].size;
    const Bounds room =
        box_bounds((Vec2){place->base.x, place->base.y + graze},
                   (Vec2){size.x - 2 * graze, size.y + SPREADER_HEIGHT - 2 * graze});
    for (uint32_t i = 0; i < level->geometry.shape_count; i++) {
        const Shape *shape = &level->geometry.shapes[i];
        if (overlap_of_shape(shape, room).depth > 0)
            return error_set(error,
                             "the box, or the spreader on it, would be inside a %s there: "
                             "move them apart",
                             shape->role == ROLE_KEEP_OUT ? "keep-out zone" : "solid");
    }
    for (uint32_t other = 0; other < task->box_count; other++) {
        const TaskBox *plan = &task->boxes[other];
        const bool seated = other < box;
        const BoxPlace *stands = seated ? &plan->cell : &plan->start;
        if (other != box && bounds_overlap(box_bounds(stands->base, plan->size), room))
            return refuse_box_in_the_way(ids, other, seated, error);
    }
    return true;
}

static bool check_place(const Level *level, const TaskIds *ids, uint32_t box, bool is_cell,
                        Error *error)
{
    const TaskBox *plan = &level->task.boxes[box];
    const BoxPlace *place = is_cell ? &plan->cell : &plan->start;
    const char *word = is_cell ? "cell" : "box";
    if (check_size(plan->size, error) && check_reach(&level->task, place, plan->size, error) &&
        check_room(level, ids, box, place, error))
        return true;
    if (!ids)
        return error_within(error, "%s %u", word, box + 1);
    return error_within(error, "object %.0f (%s)", is_cell ? ids->cell[box] : ids->box[box], word);
}

bool task_starts_clear(const Level *level)
{
    Crane crane;
    crane_start(&crane, level);
    const Overlap overlap = overlap_find(
        &crane, level, 0, overlap_load_bounds(&crane, level, crane_load(&crane, level)));
    return overlap.depth == 0 && !overlap.in_zone;
}

bool task_validate(const Level *level, const TaskIds *ids, Error *error)
{
    const CraneTask *task = &level->task;
    if (task->box_count == 0 || task->boom.min_x >= task->boom.max_x)
        return error_set(error, "a task needs a box, and a boom of some length");
    if (!task_validate_shapes(&level->geometry, error))
        return false;
    if (task->rope_min >= task->rope_max)
        return check_settings(task, error);
    for (uint32_t box = 0; box < task->box_count; box++)
        if (!check_place(level, ids, box, false, error) ||
            !check_place(level, ids, box, true, error))
            return false;
    return check_settings(task, error) &&
           (task_starts_clear(level) ||
            error_set(error, "the spreader would start inside a solid, a box or a keep-out zone: "
                             "clear the space above the first box, or change start_rope or "
                             "start_swing"));
}
