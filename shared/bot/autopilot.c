#include "shared/bot/autopilot.h"

#include "shared/sim/crane/instruments.h"
#include "shared/sim/trig.h"

static const double paces[SKILL_COUNT] = {1, 0.7, 0.45, 0.25}; /* shares of the drives' speeds */
static const double clearance = 0.8;                           /* metres */
static const double travel_distance = 2;                       /* nearer, feedback does the move */

/* In units of the swing's rate. Together they put the loop's three poles near critical damping. */
static const double position_gain = 0.3;
static const double swing_gain = 1.3;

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
                       crane_load(crane), .goal = crane_goal(crane)};
    outlook.park =
        outlook.goal.x - (BOOM_Y - outlook.goal.y) * crane->wind / outlook.tuning->gravity;
    outlook.sway = outlook.dial.amplitude * crane->swing.length;
    const double hanging = crane->trolley_x + crane->swing.length * outlook.dial.rest;
    const double margin = outlook.sway + 0.3;
    const double top = crane_surface(crane, min_real(hanging, outlook.goal.x) - margin,
                                     max_real(hanging, outlook.goal.x) + margin);
    outlook.safe_height = top + crane_depth(crane) + clearance;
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

int autopilot_advice(const Crane *crane, const Level *level)
{
    const Outlook outlook = look(crane, level);
    const Instruments *dial = &outlook.dial;
    /* The rule that the dial shows. Near the ends of the arc a push does next to nothing. */
    if (dial->amplitude > 2 * dial->clean)
        return fabs(dial->phase.y) < dial->amplitude / 2 ? 0 : (int)copysign(1, dial->phase.y);
    const double braking =
        crane->trolley_v * fabs(crane->trolley_v) / (2 * outlook.tuning->trolley_accel);
    const double to_go = outlook.park - crane->trolley_x - braking;
    if (fabs(to_go) < outlook.tuning->clean_offset / 2 || !is_clear_to_travel(&outlook))
        return 0;
    return (int)copysign(1, to_go);
}
