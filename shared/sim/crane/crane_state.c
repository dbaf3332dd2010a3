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

Vec2 crane_load(const Crane *crane)
{
    const Vec2 turn = trig_direction(crane->swing.theta);
    return vec_along((Vec2){crane->trolley_x, BOOM_Y}, (Vec2){turn.y, -turn.x},
                     crane->swing.length);
}

Vec2 crane_load_velocity(const Crane *crane)
{
    const Vec2 turn = trig_direction(crane->swing.theta);
    const Vec2 hoisted =
        vec_along((Vec2){crane->trolley_v, 0}, (Vec2){turn.y, -turn.x}, crane->hoist_v);
    return vec_along(hoisted, turn, crane->swing.length * crane->swing.omega);
}

double crane_depth(const Crane *crane)
{
    return crane->carrying ? BOX_HEIGHT : 0;
}

double crane_surface(const Crane *crane, double x0, double x1)
{
    return surface_under(crane->progress.stage, crane_box_is_waiting(crane), x0 - BOX_LENGTH / 2,
                         x1 + BOX_LENGTH / 2);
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
    return !crane->carrying && crane->progress.stage < BOX_COUNT;
}

Vec2 crane_goal(const Crane *crane)
{
    const Vec2 base = crane->carrying ? quay_cell(crane->progress.stage) : (Vec2){0, 0};
    return (Vec2){base.x, base.y + BOX_HEIGHT};
}
