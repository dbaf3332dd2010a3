#include "shared/sim/crane/contact.h"

#include "shared/sim/crane/drawn_contact.h"
#include "shared/sim/crane/score.h"
#include "shared/sim/trig.h"

static const double slop = 1e-9;
static const double lift_off = 0.002; /* metres of rope */

/* Hangs the load at `x` on the rope that there is, not moving sideways. */
static void hold_at(Crane *crane, double x)
{
    Pendulum *swing = &crane->swing;
    const double aside = x - crane->trolley_x;
    const double drop = sqrt(max_real(swing->length * swing->length - aside * aside, 1));
    swing->theta = trig_angle((Vec2){drop, aside});
    swing->omega = -(crane->trolley_v + crane->hoist_v * aside / swing->length) / drop;
}

/* Takes up the rope that a load standing at `load` does not need. That is no part of L'. */
static void stand_at(Crane *crane, Vec2 load)
{
    const double needed = vec_distance(load, (Vec2){crane->trolley_x, BOOM_Y});
    if (crane->swing.length >= needed) {
        crane->swing.length = needed;
        crane->hoist_v = min_real(crane->hoist_v, 0);
    }
    crane->resting = needed - crane->swing.length < lift_off;
    hold_at(crane, load.x);
}

static double resting_height(const Crane *crane, const Level *level, double x)
{
    return crane_surface(crane, level, x, x) + crane_depth(crane, level);
}

static Vec2 load_at(const CranePosition *position, const Level *level)
{
    return crane_load(&(Crane){.trolley_x = position->trolley_x, .swing = position->swing}, level);
}

void contact_rest(Crane *crane, const CranePosition *before, const Level *level)
{
    const Vec2 load = load_at(before, level);
    if (level->task.drawn)
        drawn_contact_rest(crane, load, level);
    else
        stand_at(crane, (Vec2){load.x, resting_height(crane, level, load.x)});
}

static void touch_down(Crane *crane, Vec2 load, Vec2 velocity, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    const Vec2 goal = crane_goal(crane, level);
    const Landing landing = {load.x - goal.x, velocity.x, -velocity.y, 0, 0, false};
    const bool level_with_goal = fabs(load.y - goal.y) < slop;
    const bool gentle = score_is_gentle(&landing, tuning);
    const bool on_apron = crane->carrying && crane_surface(crane, level, load.x, load.x) == 0;
    if (level_with_goal && crane->carrying && fabs(landing.offset) <= tuning->seat_offset) {
        score_seat(crane, landing, level);
    } else if (level_with_goal && !crane->carrying && gentle &&
               fabs(landing.offset) <= tuning->latch_offset) {
        crane->carrying = true;
        score_note(crane, CRANE_LATCH);
    } else if (!(on_apron && gentle) && !crane->in_contact) {
        score_strike(crane);
    }
    crane->in_contact = true;
}

/* The drives stall, rather than drag the load through something or past the swing's stop. */
static void stall(Crane *crane, const CranePosition *before)
{
    crane->trolley_x = before->trolley_x;
    crane->trolley_v = 0;
    crane->hoist_v = 0;
    crane->swing = (Pendulum){before->swing.theta, 0, before->swing.length};
}

static bool is_clear(const Crane *crane, const Level *level, Vec2 load, double margin)
{
    const double top = crane_surface(crane, level, load.x - margin, load.x + margin);
    return load.y - crane_depth(crane, level) >= top + margin - slop;
}

static void resolve_on_quay(Crane *crane, const CranePosition *before, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    Vec2 load = crane_load(crane, level);
    if (is_clear(crane, level, load, 0)) {
        if (crane->in_contact && is_clear(crane, level, load, tuning->contact_gap))
            crane->in_contact = crane->struck = false;
        return;
    }
    const Vec2 velocity = crane_load_velocity(crane);
    const Vec2 was = load_at(before, level);
    /* Taking up rope against a side would throw the load on top of what it hit. */
    if (was.y < resting_height(crane, level, load.x) - slop) {
        score_strike(crane);
        hold_at(crane, was.x);
        load = (Vec2){was.x, crane_load(crane, level).y};
    }
    if (!is_clear(crane, level, load, 0)) {
        load.y = resting_height(crane, level, load.x);
        stand_at(crane, load);
        touch_down(crane, load, velocity, level);
    }
    if (fabs(crane->swing.theta) > tuning->swing_stop * DEGREE + slop ||
        !is_clear(crane, level, crane_load(crane, level), 0))
        stall(crane, before);
}

void contact_resolve(Crane *crane, const CranePosition *before, const Level *level)
{
    if (!level->task.drawn)
        resolve_on_quay(crane, before, level);
    else if (!drawn_contact_resolve(crane, level))
        stall(crane, before);
}
