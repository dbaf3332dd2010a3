#include "shared/sim/crane/drawn_contact.h"

#include "shared/sim/crane/overlap.h"
#include "shared/sim/crane/score.h"
#include "shared/sim/ticks.h"
#include "shared/sim/trig.h"

enum { PUSHES_MAX = 6 };

static const double slop = 1e-7;
static const double lift_off = 0.002;       /* metres of rope */
static const double level_tolerance = 0.02; /* metres between the load's height and its goal's */
static const double steepest_top = 0.7;     /* the y of a normal: a slope of about 45 degrees */
static const double least_slide = 0.3;      /* the cosine between a normal and the swing's arc */

static double seconds_at_tick_end(const Crane *crane)
{
    return (crane->progress.ticks + 1.0) * TICK_SECONDS;
}

static Overlap overlap_at(const Crane *crane, const Level *level, Vec2 load, double margin)
{
    const Bounds bounds = overlap_load_bounds(crane, level, load);
    const Vec2 more = {margin, margin};
    return overlap_find(crane, level, seconds_at_tick_end(crane),
                        (Bounds){vec_sub(bounds.min, more), vec_add(bounds.max, more)});
}

static Vec2 surface_velocity(const Crane *crane, const Level *level, Vec2 load, bool aboard)
{
    if (!aboard)
        return (Vec2){0, 0};
    const ShipPose ship = ship_pose(&level->task.ship, seconds_at_tick_end(crane));
    return ship_velocity(&ship, (Vec2){load.x, load.y - crane_depth(crane, level)});
}

static CraneTouch touch_of(Vec2 normal)
{
    if (normal.y >= steepest_top)
        return TOUCH_TOP;
    return normal.y <= -steepest_top ? TOUCH_UNDERSIDE : TOUCH_SIDE;
}

static void strike(Crane *crane, CraneTouch touch)
{
    if (score_strike(crane))
        crane->last_touch = (uint8_t)touch;
}

/* Holds the load at `load`, or above it if the rope is too short, going sideways at `drift`. Rope
 * that it does not need is taken up. */
static void stand_at(Crane *crane, const Level *level, Vec2 load, double drift)
{
    Pendulum *swing = &crane->swing;
    const double needed = vec_distance(load, (Vec2){crane->trolley_x, level->task.boom.y});
    if (swing->length >= needed) {
        swing->length = max_real(needed, level->task.rope_min / 2);
        crane->hoist_v = min_real(crane->hoist_v, 0);
    }
    crane->resting = needed - swing->length < lift_off;
    const double aside = load.x - crane->trolley_x;
    const double drop = sqrt(max_real(swing->length * swing->length - aside * aside, 0.01));
    swing->theta = trig_angle((Vec2){drop, aside});
    swing->omega = (drift - crane->trolley_v - crane->hoist_v * aside / swing->length) / drop;
}

/* Moves the load out of a side or an underside: along its arc, or else along the rope. */
static void slide_out(Crane *crane, const Overlap *overlap, Vec2 surface)
{
    Pendulum *swing = &crane->swing;
    const Vec2 arc = trig_direction(swing->theta);
    const double along_arc = vec_dot(arc, overlap->normal);
    const double along_rope = vec_dot((Vec2){arc.y, -arc.x}, overlap->normal);
    const double approach_speed =
        min_real(vec_dot(vec_sub(crane_load_velocity(crane), surface), overlap->normal), 0);
    if (fabs(along_arc) >= least_slide) {
        swing->theta += (overlap->depth + slop) / (along_arc * swing->length);
        swing->omega -= approach_speed / (along_arc * swing->length);
    } else {
        swing->length += overlap->depth / along_rope;
        if (crane->hoist_v * along_rope < 0)
            crane->hoist_v = 0;
    }
}

/* Where the top of a box is, or would be, that stands at `place`: the middle of it, and how far a
 * level load that touches it can be from that height. */
typedef struct {
    Vec2 top;
    double tolerance;
} Target;

static Target target_of(const Crane *crane, const Level *level)
{
    Crane ahead = *crane;
    ahead.progress.ticks++;
    const TaskBox *box = crane_box(crane, level);
    const bool aboard = crane->carrying ? box->cell.aboard : box->start.aboard;
    const double tilt = aboard ? fabs(crane_ship(&ahead, level).turn.y) : 0;
    const double arm = box->size.x / 2 + level->tuning.crane.seat_offset;
    return (Target){crane_goal(&ahead, level), level_tolerance + arm * tilt};
}

/* A box that would be lifted into its neighbour draws the spreader to its own middle instead. */
static void latch(Crane *crane, const Level *level, Vec2 load, Vec2 box_top)
{
    crane->carrying = true;
    score_note(crane, CRANE_LATCH);
    if (overlap_at(crane, level, (Vec2){load.x, load.y + level_tolerance}, 0).depth > 0)
        stand_at(crane, level, (Vec2){box_top.x, load.y}, 0);
}

/* `velocity` is against what the load came down on. Returns whether it latched or seated. */
static bool touch_down(Crane *crane, const Level *level, Vec2 load, Vec2 velocity)
{
    const CraneTuning *tuning = &level->tuning.crane;
    const Target target = target_of(crane, level);
    const Landing landing = {load.x - target.top.x, velocity.x, -velocity.y, 0, 0, false};
    const bool gentle = score_is_gentle(&landing, tuning);
    const double offset_max = crane->carrying ? tuning->seat_offset : tuning->latch_offset;
    const bool taken = fabs(load.y - target.top.y) <= target.tolerance &&
                       fabs(landing.offset) <= offset_max && (crane->carrying || gentle);
    if (taken && crane->carrying)
        score_seat(crane, landing, level);
    else if (taken)
        latch(crane, level, load, target.top);
    else if (!(crane->carrying && gentle) && !crane->in_contact)
        strike(crane, TOUCH_TOP);
    if (taken)
        crane->last_touch = TOUCH_TOP;
    crane->in_contact = true;
    return taken;
}

static void watch_zones(Crane *crane, const Level *level, Vec2 load, bool in_zone)
{
    if (crane->trespassing) {
        crane->trespassing =
            in_zone || overlap_at(crane, level, load, level->tuning.crane.contact_gap).in_zone;
    } else if (in_zone) {
        crane->trespassing = true;
        crane->strikes++;
        crane->last_touch = TOUCH_KEEP_OUT;
        score_note(crane, CRANE_STRIKE);
    }
}

static bool rope_allows(const Crane *crane, const Level *level)
{
    const Pendulum *swing = &crane->swing;
    return swing->length >= level->task.rope_min - slop &&
           swing->length <= level->task.rope_max + slop &&
           fabs(swing->theta) <= level->tuning.crane.swing_stop * DEGREE + slop;
}

/* Once a box has latched or seated it jumps into place, and what that touches is not judged. */
static bool push_out(Crane *crane, const Level *level, Vec2 load, Overlap overlap)
{
    const Vec2 velocity = crane_load_velocity(crane);
    bool judged = true;
    for (int push = 0; push < PUSHES_MAX && overlap.depth > 0; push++) {
        const Vec2 surface = surface_velocity(crane, level, load, overlap.aboard);
        const CraneTouch touch = touch_of(overlap.normal);
        if (touch == TOUCH_TOP) {
            load.y += overlap.depth / overlap.normal.y;
            stand_at(crane, level, load, surface.x);
            judged = judged && !touch_down(crane, level, load, vec_sub(velocity, surface));
        } else {
            if (judged)
                strike(crane, touch);
            slide_out(crane, &overlap, surface);
        }
        load = crane_load(crane, level);
        overlap = overlap_at(crane, level, load, 0);
    }
    return overlap.depth == 0 && rope_allows(crane, level);
}

bool drawn_contact_resolve(Crane *crane, const Level *level)
{
    const Vec2 load = crane_load(crane, level);
    const Overlap overlap = overlap_at(crane, level, load, 0);
    watch_zones(crane, level, load, overlap.in_zone);
    if (overlap.depth > 0)
        return push_out(crane, level, load, overlap);
    if (!crane->in_contact)
        return true;
    if (overlap_at(crane, level, load, level->tuning.crane.contact_gap).depth == 0)
        crane->in_contact = crane->struck = false;
    return rope_allows(crane, level);
}

void drawn_contact_rest(Crane *crane, Vec2 load, const Level *level)
{
    Vec2 probe = {load.x, load.y - level_tolerance};
    Overlap under = overlap_at(crane, level, probe, 0);
    const double drift = surface_velocity(crane, level, load, under.aboard).x;
    if (drift != 0) {
        probe.x += drift * SUBSTEP_SECONDS;
        under = overlap_at(crane, level, probe, 0);
    }
    const bool supported = under.depth > 0 && touch_of(under.normal) == TOUCH_TOP;
    if (supported)
        probe.y += under.depth / under.normal.y;
    stand_at(crane, level, probe, drift);
    crane->resting &= supported;
}
