#include "shared/sim/race/wall_grip.h"

#include "shared/sim/race/ground_move.h"
#include "shared/sim/ticks.h"

static const double reach = RACER_RADIUS + 0.03;
static const double leaving_speed = 0.1;
/* A moving wall may speed away, so the racer leans on it this fast, and holds on for longer. */
static const double clinging_speed = 1;

/* Sliding along a wall does not press on it, so the mover's contacts would miss it. */
static int8_t wall_side(const Grappler *body, const ShapeCache *nearby, Vec2 *carry)
{
    const Bounds area = bounds_around(body->pos, reach);
    ShapeQuery query = shape_query_start(nearby, 1 << ROLE_SOLID, area);
    for (const Shape *shape; (shape = shape_query_next(&query));) {
        const Hit touch = shape_nearest(shape, body->pos);
        *carry = shape->move ? part_move_velocity(shape->move, touch.point) : (Vec2){0, 0};
        if (touch.distance <= reach && fabs(touch.normal.x) >= WALL_SLOPE &&
            vec_dot(vec_sub(body->vel, *carry), touch.normal) <=
                (shape->move ? clinging_speed : leaving_speed))
            return touch.normal.x > 0 ? -1 : 1;
    }
    *carry = (Vec2){0, 0};
    return 0;
}

static bool is_crawling(const Racer *racer, Input input)
{
    return racer->grip.side != 0 && (input.buttons & BUTTON_CLIMB) && racer->grip.fatigue < 1;
}

void wall_grip_update(Racer *racer, Input input, const Tuning *tuning, const ShapeCache *nearby)
{
    if (tuning->wall_grip == 0)
        return;
    WallGrip *grip = &racer->grip;
    grip->side = wall_side(&racer->body, nearby, &grip->carry);
    if (grip->side != 0 && ground_move_wants_jump(racer, tuning)) {
        ground_move_leap(racer, tuning);
        racer->body.vel.x = -grip->side * tuning->wall_kick;
        if (grip->carry.x != 0)
            racer->body.vel.x += grip->carry.x;
        if (grip->carry.y > 0)
            racer->body.vel.y = max_real(racer->body.vel.y, tuning->jump_speed + grip->carry.y);
        grip->side = 0;
    }
    if (grip->side == 0 || (racer_is_grounded(racer) && !(input.buttons & BUTTON_CLIMB)))
        grip->fatigue = max_real(grip->fatigue - TICK_SECONDS / tuning->crawl_refill, 0);
}

void wall_grip_hold(Racer *racer, Input input, const Tuning *tuning)
{
    WallGrip *grip = &racer->grip;
    if (grip->side == 0 || (racer_is_grounded(racer) && !is_crawling(racer, input)))
        return;
    double least = -tuning->wall_slide;
    if (is_crawling(racer, input)) {
        least = tuning->wall_crawl;
        grip->fatigue = min_real(grip->fatigue + SUBSTEP_SECONDS / tuning->crawl_time, 1);
    }
    racer->body.vel.y = max_real(racer->body.vel.y, grip->carry.y + least +
                                                        tuning->grappler.gravity * SUBSTEP_SECONDS);
    if (grip->carry.x != 0 && input.move * grip->side >= 0)
        racer->body.vel.x = grip->carry.x + grip->side * clinging_speed;
}
