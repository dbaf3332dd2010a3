#include "shared/sim/crane/crane_state.h"

#include "shared/sim/ticks.h"
#include "shared/sim/trig.h"

uint32_t crane_clock(const Crane *crane, const CraneTuning *tuning)
{
    const double penalties =
        crane->scuffs * tuning->scuff_penalty + crane->strikes * tuning->strike_penalty;
    const double ms = substeps_to_ms(crane->clock_substeps) + floor(penalties * 1000 + 0.5);
    return (uint32_t)min_real(ms, UINT32_MAX);
}

Vec2 crane_load(const Crane *crane, const Level *level)
{
    const Vec2 turn = trig_direction(crane->swing.theta);
    return vec_along((Vec2){crane->trolley_x, level->task.boom.y}, (Vec2){turn.y, -turn.x},
                     crane->swing.length);
}

Vec2 crane_load_velocity(const Crane *crane)
{
    const Vec2 turn = trig_direction(crane->swing.theta);
    const Vec2 hoisted =
        vec_along((Vec2){crane->trolley_v, 0}, (Vec2){turn.y, -turn.x}, crane->hoist_v);
    return vec_along(hoisted, turn, crane->swing.length * crane->swing.omega);
}

const TaskBox *crane_box(const Crane *crane, const Level *level)
{
    return &level->task.boxes[crane->progress.stage - crane->progress.finished];
}

double crane_depth(const Crane *crane, const Level *level)
{
    return crane->carrying ? crane_box(crane, level)->size.y : 0;
}

double crane_width(const Crane *crane, const Level *level)
{
    return crane->carrying ? crane_box(crane, level)->size.x : level->task.spreader_width;
}

ShipPose crane_ship(const Crane *crane, const Level *level)
{
    return ship_pose(&level->task.ship,
                     (crane->progress.ticks + crane->blended_ticks) * TICK_SECONDS);
}

CraneEvent crane_event(const Crane *crane)
{
    return crane->last_event_tick == crane->progress.ticks ? crane->last_event : CRANE_NOTHING;
}

const char *crane_event_name(CraneEvent event)
{
    static const char *const names[CRANE_EVENT_COUNT] = {"", "latch", "seat", "scuff", "strike"};
    return names[event];
}

bool crane_box_is_waiting(const Crane *crane)
{
    return !crane->carrying && !crane->progress.finished;
}

static const BoxPlace *goal_place(const Crane *crane, const Level *level)
{
    const TaskBox *box = crane_box(crane, level);
    return crane->carrying ? &box->cell : &box->start;
}

Vec2 crane_goal(const Crane *crane, const Level *level)
{
    const BoxPlace *place = goal_place(crane, level);
    const double height = crane_box(crane, level)->size.y;
    const Vec2 top = {place->base.x, place->base.y + height};
    if (!place->aboard)
        return top;
    const ShipPose ship = crane_ship(crane, level);
    /* A carried box hangs level, so it is its underside that must meet the cell's. */
    return crane->carrying ? vec_add(ship_point(&ship, place->base), (Vec2){0, height})
                           : ship_point(&ship, top);
}

Vec2 crane_goal_velocity(const Crane *crane, const Level *level)
{
    if (!goal_place(crane, level)->aboard)
        return (Vec2){0, 0};
    const ShipPose ship = crane_ship(crane, level);
    const Vec2 goal = crane_goal(crane, level);
    return ship_velocity(&ship, (Vec2){goal.x, goal.y - crane_depth(crane, level)});
}
