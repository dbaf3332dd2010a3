#include "shared/course/moving_builder.h"

#include "shared/base/memory.h"
#include "shared/course/range.h"
#include "shared/sim/race/race_state.h"
#include "shared/sim/ticks.h"

#include <stdlib.h>

enum { WARNING_SAMPLES = 240 };

void moving_builder_clear(MovingBuilder *builder)
{
    for (int i = 0; i < builder->count; i++)
        geometry_builder_destroy(builder->drafts[i].shapes);
    free(builder->drafts);
    *builder = (MovingBuilder){0};
}

/* Takes the path as offsets from its first point, and leaves out repeated points. */
static bool settle_path(PartMotion *motion, const PartMotion *given, Error *error)
{
    for (int i = 0; i < given->point_count; i++) {
        Vec2 point = vec_sub(given->path[i], given->path[0]);
        if (!geometry_snap(&point, error))
            return false;
        if (i == 0 || point_compare(point, motion->path[motion->point_count - 1]) != 0)
            motion->path[motion->point_count++] = point;
    }
    motion->loops = given->loops;
    if (motion->loops && point_compare(motion->path[motion->point_count - 1], motion->path[0]) == 0)
        motion->point_count--;
    if (motion->point_count < 2)
        return error_set(error, "its path has no length: draw a polyline or a polygon");
    if (!range_check("period", given->period, (Range){0.1, PERIOD_MAX, false}, error))
        return false;
    motion->period = grid_snap(given->period);
    return true;
}

/* What has no effect is left at zero, so that one motion has one form. */
static bool settle_motion(PartMotion *motion, const PartMotion *given, Error *error)
{
    if (!range_check("phase", given->phase, (Range){0, 1, false}, error) ||
        !range_check("spin", given->spin, (Range){-SPIN_MAX, SPIN_MAX, false}, error))
        return false;
    const double phase = grid_snap(given->phase);
    *motion = (PartMotion){.phase = phase < 1 ? phase : 0, .spin = grid_snap(given->spin)};
    if (motion->spin != 0)
        motion->pivot = given->pivot;
    else if (given->point_count == 0)
        return error_set(error, "it has neither a path nor a spin");
    return geometry_snap(&motion->pivot, error) &&
           (given->point_count == 0 || settle_path(motion, given, error));
}

bool moving_builder_add(MovingBuilder *builder, Role role, const PartMotion *motion, int channel,
                        double id, Error *error)
{
    if (builder->count == MOVING_PARTS_MAX)
        return error_set(error, "a course can have at most %d moving parts: remove some",
                         MOVING_PARTS_MAX);
    MovingDraft draft = {.role = role, .channel = channel, .id = id};
    if (!settle_motion(&draft.motion, motion, error))
        return false;
    if (!builder->drafts)
        builder->drafts = allocate(MOVING_PARTS_MAX, sizeof draft);
    draft.shapes = geometry_builder_create();
    builder->drafts[builder->count++] = draft;
    return true;
}

bool moving_builder_add_shape(MovingBuilder *builder, const Vec2 *points, size_t count,
                              Error *error)
{
    const MovingDraft *draft = &builder->drafts[builder->count - 1];
    return geometry_builder_add(draft->shapes, draft->role, 0, points, count, error);
}

/* The distance from the pivot to its farthest corner. */
static double arm_of(const MovingPart *part)
{
    const Geometry *own = &part->geometry;
    double arm = 0;
    for (const Shape *shape = own->shapes; shape < own->shapes + own->shape_count; shape++)
        for (uint32_t i = 0; i < shape->corner_count; i++)
            arm = max_real(arm, vec_distance(shape->corners[i].pos, part->motion.pivot));
    return arm;
}

static void measure(MovingPart *part)
{
    const PartMotion *motion = &part->motion;
    part->arm = arm_of(part);
    const Bounds home = motion->spin != 0 ? bounds_around(motion->pivot, part->arm)
                                          : part->geometry.nodes[0].bounds;
    part->sweep = home;
    part->top_speed = fabs(motion->spin) * DEGREE * part->arm;
    const int count = motion->point_count;
    for (int i = 0; i < count; i++) {
        const Vec2 offset = motion->path[i];
        part->distances[i + 1] =
            part->distances[i] + vec_distance(offset, motion->path[(i + 1) % count]);
        part->sweep = bounds_union(part->sweep,
                                   (Bounds){vec_add(home.min, offset), vec_add(home.max, offset)});
    }
    if (count > 0)
        part->top_speed +=
            (motion->loops ? part->distances[count] : 180 * DEGREE * part->distances[count - 1]) /
            motion->period;
}

static int compare_motions(const PartMotion *a, const PartMotion *b)
{
    const double keys[][2] = {{a->point_count, b->point_count},
                              {a->loops, b->loops},
                              {a->period, b->period},
                              {a->phase, b->phase},
                              {a->spin, b->spin}};
    int order = point_compare(a->pivot, b->pivot);
    for (size_t i = 0; order == 0 && i < COUNT_OF(keys); i++)
        order = COMPARE(keys[i][0], keys[i][1]);
    for (int i = 0; order == 0 && i < a->point_count; i++)
        order = point_compare(a->path[i], b->path[i]);
    return order;
}

static int compare_shapes(const Shape *a, const Shape *b)
{
    int order = a->role != b->role ? (int)a->role - (int)b->role
                                   : (int)a->corner_count - (int)b->corner_count;
    for (uint32_t i = 0; order == 0 && i < a->corner_count; i++)
        order = point_compare(a->corners[i].pos, b->corners[i].pos);
    return order;
}

/* While they are sorted, `clock` is 1 + the channel. */
static int compare_parts(const void *left, const void *right)
{
    const MovingPart *a = left;
    const MovingPart *b = right;
    int order = (int)a->geometry.shape_count - (int)b->geometry.shape_count;
    for (uint32_t i = 0; order == 0 && i < a->geometry.shape_count; i++)
        order = compare_shapes(&a->geometry.shapes[i], &b->geometry.shapes[i]);
    if (order == 0)
        order = compare_motions(&a->motion, &b->motion);
    return order != 0 ? order : a->clock - b->clock;
}

static bool is_driven(const DeviceList *devices, int channel)
{
    for (int i = 0; i < devices->count; i++)
        if (devices->items[i].channel == channel && device_drives(devices->items[i].kind))
            return true;
    return false;
}

static bool build_part(const MovingDraft *draft, const Level *level, MovingPart *part, Error *error)
{
    *part = (MovingPart){.motion = draft->motion, .clock = (uint8_t)(draft->channel + 1)};
    if (!geometry_builder_finish(draft->shapes, level->geometry.start, &part->geometry, error))
        return false;
    if (part->geometry.shape_count == 0)
        return error_set(error, "it has no area: draw a rectangle");
    if (draft->channel != NO_CHANNEL && !is_driven(&level->devices, draft->channel))
        return error_set(error, "no plate or switch has its channel, so it would never move: give "
                                "both the same property \"channel\"");
    measure(part);
    return part->top_speed <= MOVING_SPEED_MAX ||
           error_set(error,
                     "it would reach %.1f m/s, and the limit is %d: give it a longer period or "
                     "less spin",
                     part->top_speed, MOVING_SPEED_MAX);
}

static bool number_clocks(MovingParts *moving, MovingPart *parts, Error *error)
{
    for (MovingPart *part = parts; part < parts + moving->count; part++) {
        if (part->clock == 0)
            continue;
        const uint8_t channel = part->clock - 1;
        uint8_t drive = 0;
        while (drive < moving->drive_count && moving->drives[drive] != channel)
            drive++;
        if (drive == DRIVES_MAX)
            return error_set(error, "at most %d channels can work moving parts: share some",
                             DRIVES_MAX);
        if (drive == moving->drive_count)
            moving->drives[moving->drive_count++] = channel;
        part->clock = drive + 1;
    }
    return true;
}

bool moving_builder_finish(MovingBuilder *builder, Level *level, Error *error)
{
    if (builder->count == 0)
        return true;
    MovingPart *parts = allocate(builder->count, sizeof *parts);
    level->moving = (MovingParts){.items = parts, .count = builder->count};
    uint32_t shapes = 0, corners = 0;
    for (int i = 0; i < builder->count; i++) {
        if (!build_part(&builder->drafts[i], level, &parts[i], error))
            return error_within(error, "object %.0f (moving)", builder->drafts[i].id);
        level->geometry.bounds = bounds_union(level->geometry.bounds, parts[i].sweep);
        shapes += parts[i].geometry.shape_count;
        for (uint32_t shape = 0; shape < parts[i].geometry.shape_count; shape++)
            corners += parts[i].geometry.shapes[shape].corner_count;
    }
    if (shapes > MOVING_SHAPES_MAX || corners > MOVING_CORNERS_MAX)
        return error_set(error,
                         "its moving parts have %u convex shapes with %u corners, and the limits "
                         "are %d and %d: simplify them",
                         shapes, corners, MOVING_SHAPES_MAX, MOVING_CORNERS_MAX);
    qsort(parts, builder->count, sizeof *parts, compare_parts);
    return number_clocks(&level->moving, parts, error);
}

void moving_parts_destroy(MovingParts *parts)
{
    MovingPart *items = (MovingPart *)parts->items;
    for (int i = 0; i < parts->count; i++)
        geometry_destroy(&items[i].geometry);
    free(items);
    *parts = (MovingParts){0};
}

/* A racer may well spawn on top of a platform, so only a deep overlap counts. */
static bool passes_through(const MovingPart *part, Vec2 spawn)
{
    if (moving_part_role(part) == ROLE_ANCHOR ||
        !bounds_overlap(part->sweep, bounds_around(spawn, RACER_RADIUS)))
        return false;
    const double radius = moving_part_role(part) == ROLE_HAZARD ? RACER_RADIUS : RACER_RADIUS / 2;
    const Placement drawn = {part->motion.pivot, {1, 0}};
    for (int i = 0; i < WARNING_SAMPLES; i++) {
        const double ticks = moving_part_cycle(part) * TICK_HZ * i / WARNING_SAMPLES;
        const PartMove back = {.from = moving_part_placement(part, ticks), .to = drawn};
        if (!geometry_is_clear(&part->geometry, ROLES_ALL, part_move_apply(&back, spawn), radius))
            return true;
    }
    return false;
}

void moving_parts_warn(const Level *level, Warnings *warnings)
{
    const Geometry *geometry = &level->geometry;
    for (uint32_t stage = 0; stage <= geometry->checkpoint_count; stage++) {
        const Vec2 spawn = stage == 0 ? geometry->start : bounds_centre(geometry->gates[stage - 1]);
        bool crossed = false;
        for (int i = 0; i < level->moving.count && !crossed; i++)
            crossed = passes_through(&level->moving.items[i], spawn);
        if (crossed)
            warnings_add(warnings,
                         "a moving part passes through %s at x = %.0f, y = %.0f, where racers "
                         "spawn: move them apart",
                         stage == 0 ? "the start" : "the checkpoint", spawn.x, spawn.y);
    }
}
