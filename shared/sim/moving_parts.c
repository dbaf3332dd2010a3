#include "shared/sim/moving_parts.h"

#include "shared/sim/ticks.h"
#include "shared/sim/trig.h"

static double fraction_of(double value)
{
    return value - floor(value);
}

static Vec2 path_offset(const MovingPart *part, double seconds)
{
    const PartMotion *motion = &part->motion;
    const double cycle = fraction_of(seconds / motion->period + motion->phase);
    const int legs = motion->point_count - !motion->loops;
    const double share = motion->loops ? cycle : (1 - trig_direction_degrees(360 * cycle).x) / 2;
    const double distance = share * part->distances[legs];
    int leg = 0;
    while (leg + 1 < legs && part->distances[leg + 1] <= distance)
        leg++;
    const double length = part->distances[leg + 1] - part->distances[leg];
    return vec_lerp(motion->path[leg], motion->path[(leg + 1) % motion->point_count],
                    (distance - part->distances[leg]) / length);
}

Placement moving_part_placement(const MovingPart *part, double ticks)
{
    const PartMotion *motion = &part->motion;
    const double seconds = ticks / TICK_HZ;
    Placement placement = {motion->pivot, {1, 0}};
    if (motion->point_count > 0)
        placement.pivot = vec_add(motion->pivot, path_offset(part, seconds));
    if (motion->spin != 0) {
        const double turns = fraction_of(seconds * fabs(motion->spin) / 360 + motion->phase);
        placement.turn = trig_direction_degrees(copysign(360 * turns, motion->spin));
    }
    return placement;
}

Vec2 moving_part_point(const MovingPart *part, Placement placement, Vec2 drawn)
{
    return vec_add(placement.pivot, vec_rotate(vec_sub(drawn, part->motion.pivot), placement.turn));
}

Shape moving_part_shape(const MovingPart *part, Placement placement, const Shape *drawn,
                        Corner *corners)
{
    Shape shape = *drawn;
    shape.corners = corners;
    for (uint32_t i = 0; i < shape.corner_count; i++) {
        const Corner *corner = &drawn->corners[i];
        corners[i] = (Corner){moving_part_point(part, placement, corner->pos),
                              vec_rotate(corner->normal, placement.turn), corner->length};
        const Bounds point = {corners[i].pos, corners[i].pos};
        shape.bounds = i == 0 ? point : bounds_union(shape.bounds, point);
    }
    return shape;
}

double moving_part_cycle(const MovingPart *part)
{
    return part->motion.point_count > 0 ? part->motion.period : 360 / fabs(part->motion.spin);
}

PartSet moving_parts_near(const MovingParts *parts, Vec2 pos, double reach)
{
    const Bounds area = bounds_around(pos, reach);
    PartSet set = 0;
    for (int i = 0; i < parts->count; i++)
        set |= (PartSet)bounds_overlap(parts->items[i].sweep, area) << i;
    return set;
}

static Vec2 transfer(Placement from, Placement to, Vec2 point)
{
    const Vec2 own = vec_rotate(vec_sub(point, from.pivot), (Vec2){from.turn.x, -from.turn.y});
    return vec_add(to.pivot, vec_rotate(own, to.turn));
}

Vec2 part_move_apply(const PartMove *move, Vec2 point)
{
    return transfer(move->from, move->to, point);
}

Vec2 part_move_velocity(const PartMove *move, Vec2 point)
{
    return vec_scale(vec_sub(point, transfer(move->to, move->from, point)), SUBSTEP_HZ);
}
