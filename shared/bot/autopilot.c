#include "shared/bot/autopilot.h"

#include "shared/sim/crane/instruments.h"
#include "shared/sim/trig.h"

static const double paces[SKILL_COUNT] = {1, 0.7, 0.45, 0.25}; /* shares of the drives' speeds */
static const double clearance = 0.8;                           /* metres */
static const double travel_distance = 2;                       /* nearer, feedback does the move */

/* In units of the swing's rate. Together they put the loop's three poles near critical damping. */
static const double position_gain = 0.3;
static const double swing_gain = 1.3;

static const double reaction = 0.22;  /* seconds, of a person who follows the coach */
static const double least_push = 0.1; /* m/s: a tap gives more than this */

/* The values that the autopilot derives from one tick's state. */
typedef struct {
    const Crane *crane;
    const CraneTuning *tuning;
    Instruments dial;
    Vec2 load, goal;
    double park;        /* the trolley's x that hangs the load over its goal, in this wind */
    double sway;        /* metres */
    double safe_height; /* for the load, from here to the goal */
} Outlook;

static Outlook look(const Crane *crane, const Level *level)
{
    Outlook outlook = {crane, &level->tuning.crane, instruments_read(crane, level),
                       crane_load(crane, level), .goal = crane_goal(crane, level)};
    outlook.park =
        outlook.goal.x - (BOOM_Y - outlook.goal.y) * crane->wind / outlook.tuning->gravity;
    outlook.sway = outlook.dial.amplitude * crane->swing.length;
    const double hanging = crane->trolley_x + crane->swing.length * outlook.dial.rest;
    const double margin = outlook.sway + 0.3;
    const double top = crane_surface(crane, level, min_real(hanging, outlook.goal.x) - margin,
                                     max_real(hanging, outlook.goal.x) + margin);
    outlook.safe_height = top + crane_depth(crane, level) + clearance;
    return outlook;
}

static bool is_clear_to_travel(const Outlook *outlook)
{
    return outlook->load.y > outlook->safe_height - clearance * 0.75;
}

static void plan_travel(Autopilot *autopilot, const Outlook *outlook)
{
    const CraneTuning *tuning = outlook->tuning;
    autopilot->travelling = true;
    autopilot->travel_ticks = 0;
    autopilot->station = outlook->crane->trolley_x;
    autopilot->expected = (Pendulum){0};
    autopilot->move = input_shaper_plan(outlook->park - autopilot->station,
                                        0.95 * paces[autopilot->skill] * tuning->trolley_speed,
                                        0.85 * tuning->trolley_accel, outlook->dial.period);
}

/* Follows the shaped move, and the swing that it is meant to make on the way. */
static Motion travel(Autopilot *autopilot, const Outlook *outlook)
{
    const double seconds = ++autopilot->travel_ticks * TICK_SECONDS;
    Motion motion = input_shaper_at(&autopilot->move, seconds);
    const PendulumForces forces = {outlook->tuning->gravity, .trolley_a = motion.accel,
                                   .pay_out = outlook->crane->hoist_v};
    autopilot->expected.length = outlook->crane->swing.length;
    pendulum_step(&autopilot->expected, &forces, TICK_SECONDS);
    autopilot->travelling = seconds < input_shaper_duration(&autopilot->move);
    if (!autopilot->travelling)
        autopilot->expected = (Pendulum){0};
    motion.x += autopilot->station;
    return motion;
}

static Motion choose_motion(Autopilot *autopilot, const Outlook *outlook)
{
    const Crane *crane = outlook->crane;
    const bool far = fabs(outlook->park - crane->trolley_x) > travel_distance;
    const bool clear = is_clear_to_travel(outlook);
    const bool steady = outlook->sway < 1 && fabs(crane->trolley_v) < 0.5;
    if (!autopilot->travelling && far && clear && steady)
        plan_travel(autopilot, outlook);
    if (autopilot->travelling)
        return travel(autopilot, outlook);
    return (Motion){.x = far && (!clear || outlook->sway < 1) ? crane->trolley_x : outlook->park};
}

static double trolley_speed(Autopilot *autopilot, const Outlook *outlook)
{
    const Motion motion = choose_motion(autopilot, outlook);
    const Crane *crane = outlook->crane;
    const double rate = 2 * PI / outlook->dial.period;
    const Vec2 stray = vec_sub(outlook->dial.phase,
                               (Vec2){autopilot->expected.theta, autopilot->expected.omega / rate});
    /* Asked for more than its acceleration can give, the trolley would lag and pump the swing. */
    const double most = 0.8 * outlook->tuning->trolley_accel / outlook->tuning->gravity;
    const double damping = vec_limit(vec_scale(stray, swing_gain), most).x;
    return motion.speed + clamp(position_gain * rate * (motion.x - crane->trolley_x), -1, 1) +
           damping * rate * crane->swing.length;
}

/* Towards `height`, arriving at `final_speed`. + pays out. */
static double hoist_speed(const Outlook *outlook, double height, double final_speed)
{
    const double gap = outlook->load.y - height;
    const double braking =
        sqrt(final_speed * final_speed + 1.5 * outlook->tuning->hoist_accel * fabs(gap));
    return final_speed > 0 ? braking : copysign(min_real(braking, 4 * fabs(gap)), gap);
}

static bool is_ready_to_land(const Autopilot *autopilot, const Outlook *outlook)
{
    const Crane *crane = outlook->crane;
    const CraneTuning *tuning = outlook->tuning;
    const double leeway = autopilot->landing ? 0.9 : 0.7;
    const double rate = 2 * PI / outlook->dial.period;
    const double off = fabs(outlook->park - crane->trolley_x) + outlook->sway;
    const double drift = fabs(crane->trolley_v + crane->swing.length * crane->swing.omega);
    const bool hung_up = crane->resting || (crane->struck && !autopilot->landing);
    return !autopilot->travelling && !hung_up &&
           off < leeway * (crane->carrying ? tuning->clean_offset : tuning->latch_offset) &&
           max_real(drift, outlook->sway * rate) <
               leeway * (crane->carrying ? tuning->clean_sideways : tuning->latch_sideways);
}

Input autopilot_next(Autopilot *autopilot, const Crane *crane, const Level *level)
{
    const Outlook outlook = look(crane, level);
    const CraneTuning *tuning = outlook.tuning;
    const double trolley = trolley_speed(autopilot, &outlook);
    autopilot->landing = is_ready_to_land(autopilot, &outlook);
    const double touch = 0.6 * (crane->carrying ? tuning->clean_descent : tuning->latch_descent);
    const double hoist = autopilot->landing ? hoist_speed(&outlook, outlook.goal.y, touch)
                                            : hoist_speed(&outlook, outlook.safe_height, 0);
    const double pace = paces[autopilot->skill];
    return (Input){.move = axis_from(trolley / tuning->trolley_speed),
                   .reel = axis_from(clamp(hoist / tuning->hoist_speed, -pace, pace))};
}

/* A person answers late, so the coach speaks of the speed that the trolley is about to have. */
static int advise_trolley(const Outlook *outlook)
{
    const Crane *crane = outlook->crane;
    const CraneTuning *tuning = outlook->tuning;
    const double rate = 2 * PI / outlook->dial.period;
    const double to_go = outlook->park - crane->trolley_x - crane->trolley_v * reaction;
    if (crane->resting || (fabs(to_go) > travel_distance && !is_clear_to_travel(outlook)))
        return 0;
    const double cruise = 0.5 * tuning->trolley_speed;
    const double most = 0.8 * tuning->trolley_accel / tuning->gravity;
    const Vec2 damping = vec_limit(vec_scale(outlook->dial.phase, swing_gain), most);
    const double wanted = clamp(position_gain * rate * to_go, -cruise, cruise) +
                          (damping.x + damping.y * rate * reaction) * rate * crane->swing.length;
    const double way = copysign(1, wanted);
    const double coming = way * (crane->trolley_v + crane->trolley_a * reaction);
    return fabs(wanted) > max_real(coming, 0) + least_push ? (int)way : 0;
}

static HoistAdvice advise_hoist(const Outlook *outlook, double limit)
{
    const Crane *crane = outlook->crane;
    const double accel = outlook->tuning->hoist_accel;
    const double headroom = outlook->load.y - outlook->safe_height;
    const Autopilot stage = {.landing = headroom < -clearance / 2 || crane->hoist_v > 0};
    if (crane->struck || crane->resting)
        return HOIST_LIFT;
    const bool landing = is_ready_to_land(&stage, outlook);
    if (!landing && headroom - crane->hoist_v * reaction < -clearance / 2)
        return HOIST_LIFT;
    const double gap = landing ? outlook->load.y - outlook->goal.y : headroom;
    if (!landing && (gap < 1 || fabs(outlook->park - crane->trolley_x) > travel_distance))
        return HOIST_WAIT;
    /* The speed and the room that are left, once the operator has let go. */
    const double speed = crane->hoist_v + accel * reaction;
    const double room = max_real(gap - speed * reaction - clearance, 0);
    const double touch = max_real(landing ? 0.8 * limit : 0, accel * reaction * 1.1);
    return speed < sqrt(touch * touch + accel * room) ? HOIST_LOWER : HOIST_EASE;
}

Advice autopilot_advice(const Crane *crane, const Level *level)
{
    const Outlook outlook = look(crane, level);
    const Tuning quay = tuning_for_kit(KIT_CRANE, RULESET_1);
    const double limit = crane->carrying
                             ? min_real(outlook.tuning->clean_descent, quay.crane.clean_descent)
                             : min_real(outlook.tuning->latch_descent, quay.crane.latch_descent);
    return (Advice){advise_trolley(&outlook), advise_hoist(&outlook, limit)};
}
