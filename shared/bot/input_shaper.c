#include "shared/bot/input_shaper.h"

#include "shared/sim/vec.h"

ShapedMove input_shaper_plan(double distance, double top_speed, double accel, double period)
{
    const double speed = min_real(top_speed, sqrt(fabs(distance) * accel));
    return (ShapedMove){copysign(1, distance), accel, speed / accel,
                        speed > 0 ? fabs(distance) / speed : 0, period / 2};
}

double input_shaper_duration(const ShapedMove *move)
{
    return move->hold + move->ramp + move->delay;
}

/* Adds an acceleration that began `seconds` ago. */
static void add_push(Motion *motion, double accel, double seconds)
{
    if (seconds < 0)
        return;
    motion->x += accel * seconds * seconds / 2;
    motion->speed += accel * seconds;
    motion->accel += accel;
}

Motion input_shaper_at(const ShapedMove *move, double seconds)
{
    Motion motion = {0};
    const double push = move->way * move->accel / 2;
    for (int half = 0; half < 2; half++) {
        const double since = seconds - half * move->delay;
        add_push(&motion, push, since);
        add_push(&motion, -push, since - move->ramp);
        add_push(&motion, -push, since - move->hold);
        add_push(&motion, push, since - move->hold - move->ramp);
    }
    return motion;
}
