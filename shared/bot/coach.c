#include "shared/bot/coach.h"

#include "shared/bot/anti_sway.h"
#include "shared/course/load_path.h"
#include "shared/sim/crane/force_drive.h"
#include "shared/sim/crane/instruments.h"

static const double clearance = 0.8;     /* metres */
static const double travel_distance = 2; /* nearer, the load need not be clear to be moved */
static const double reaction = 0.22;     /* seconds, of a person who follows the coach */
static const double least_push = 0.1;    /* m/s: a tap gives more than this */

/* The values that the coach derives from one tick's state. */
typedef struct {
    const Crane *crane;
    const Level *level;
    const CraneTuning *tuning;
    Instruments dial;
    Vec2 load, goal;
    double rate; /* of the swing, in rad/s */
    double sway; /* metres */
    Leg leg;
    double slack; /* metres to either side, on the way down to the goal */
    double park;  /* the trolley's x that hangs the load over the leg's end, in this wind */
} Outlook;

static Outlook look(const Crane *crane, const Level *level)
{
    Outlook outlook = {crane,
                       level,
                       &level->tuning.crane,
                       instruments_read(crane, level),
                       crane_load(crane, level),
                       .goal = crane_goal(crane, level)};
    outlook.rate = 2 * PI / outlook.dial.period;
    outlook.sway = outlook.dial.amplitude * crane->swing.length;
    LoadSpace space;
    load_space_survey(&space, crane, level);
    const Vec2 hanging = {crane->trolley_x + crane->swing.length * outlook.dial.rest,
                          outlook.load.y};
    load_path_first_leg(&space, hanging, (Vec2){outlook.sway + 0.3, clearance}, &outlook.leg);
    outlook.slack = max_real(load_space_slack(&space, space.goal, outlook.leg.low), 0.2);
    const Vec2 end = outlook.leg.last ? outlook.goal : (Vec2){outlook.leg.x, outlook.load.y};
    outlook.park = end.x - (level->task.boom.y - end.y) * crane->wind / outlook.tuning->gravity;
    return outlook;
}

static bool is_clear_to_travel(const Outlook *outlook)
{
    return outlook->load.y > outlook->leg.low - clearance * 0.75 &&
           outlook->load.y < outlook->leg.high + clearance / 2;
}

static bool is_ready_to_land(const Outlook *outlook, bool has_begun)
{
    const Crane *crane = outlook->crane;
    const CraneTuning *tuning = outlook->tuning;
    const double leeway = has_begun ? 0.9 : 0.7;
    const double off = fabs(outlook->park - crane->trolley_x) + outlook->sway;
    const double drift = fabs(crane->trolley_v + crane->swing.length * crane->swing.omega -
                              crane_goal_velocity(crane, outlook->level).x);
    const double offset = crane->carrying ? tuning->clean_offset : tuning->latch_offset;
    return outlook->leg.last && off < leeway * min_real(offset, outlook->slack) &&
           max_real(drift, outlook->sway * outlook->rate) <
               leeway * (crane->carrying ? tuning->clean_sideways : tuning->latch_sideways);
}

/* A person answers late, so the coach speaks of the speed that the trolley is about to have. */
static int advise_trolley(const Outlook *outlook)
{
    const Crane *crane = outlook->crane;
    const double rate = outlook->rate;
    double to_go = outlook->park - crane->trolley_x - crane->trolley_v * reaction;
    const bool waits =
        crane->resting || (fabs(to_go) > travel_distance && !is_clear_to_travel(outlook));
    /* A trolley that is driven by force does not stop when it is let go. */
    const bool coasts = force_drive_is_on(outlook->level);
    if (waits && !coasts)
        return 0;
    to_go = waits ? 0 : to_go;
    const double cruise = 0.5 * outlook->tuning->trolley_speed;
    const Vec2 damping = anti_sway_damping(crane, outlook->level,
                                           vec_scale(outlook->dial.phase, crane->swing.length));
    const double wanted = clamp(POSITION_GAIN * rate * to_go, -cruise, cruise) +
                          (damping.x + damping.y * rate * reaction) * rate;
    if (coasts) {
        /* Its acceleration lasts only while a key is held, which is about half of the time. */
        const double lacking = wanted - crane->trolley_v - crane->trolley_a * reaction / 2;
        return fabs(lacking) > least_push ? (int)copysign(1, lacking) : 0;
    }
    const double coming = crane->trolley_v + crane->trolley_a * reaction;
    const double way = copysign(1, wanted);
    return fabs(wanted) > max_real(way * coming, 0) + least_push ? (int)way : 0;
}

static HoistAdvice advise_hoist(const Outlook *outlook, double limit)
{
    const Crane *crane = outlook->crane;
    const double accel = outlook->tuning->hoist_accel;
    const double headroom = outlook->load.y - outlook->leg.low;
    if (crane->struck || crane->resting)
        return HOIST_LIFT;
    const bool landing = is_ready_to_land(outlook, headroom < -clearance / 2 || crane->hoist_v > 0);
    if (!landing && headroom - crane->hoist_v * reaction < -clearance / 2)
        return HOIST_LIFT;
    const double gap = landing ? outlook->load.y - outlook->goal.y : headroom;
    const bool far = fabs(outlook->park - crane->trolley_x) > travel_distance;
    if (!landing && outlook->load.y < outlook->leg.high && (gap < 1 || far))
        return HOIST_WAIT;
    /* The speed and the room that are left, once the operator has let go. */
    const double rise = landing ? crane_goal_velocity(crane, outlook->level).y : 0;
    const double speed = crane->hoist_v + rise + accel * reaction;
    const double room = max_real(gap - speed * reaction - clearance, 0);
    const double touch = max_real(landing ? 0.8 * limit : 0, accel * reaction * 1.1);
    return speed < sqrt(touch * touch + accel * room) ? HOIST_LOWER : HOIST_EASE;
}

Advice coach_advice(const Crane *crane, const Level *level)
{
    const Outlook outlook = look(crane, level);
    const Tuning quay = tuning_for_kit(KIT_CRANE, RULESET_1);
    const double limit = crane->carrying
                             ? min_real(outlook.tuning->clean_descent, quay.crane.clean_descent)
                             : min_real(outlook.tuning->latch_descent, quay.crane.latch_descent);
    return (Advice){advise_trolley(&outlook), advise_hoist(&outlook, limit)};
}
