#include "shared/bot/autopilot.h"

#include "shared/bot/anti_sway.h"
#include "shared/sim/crane/force_drive.h"
#include "shared/sim/ticks.h"

enum { SURVEY_TICKS = 10, PATIENCE_TICKS = 45 * TICK_HZ, SWELL_TICKS = 6 };

/* Shares of what the drives and the rules allow. */
static const struct {
    double speed, accel, hoist, touch;
} manners[SKILL_COUNT] = {
    [SKILL_ACE] = {0.97, 0.92, 1, 0.8},
    [SKILL_GOOD] = {0.85, 0.75, 0.9, 0.6},
    [SKILL_FAIR] = {0.55, 0.55, 0.6, 0.5},
    [SKILL_NOVICE] = {0.3, 0.35, 0.35, 0.4},
};

static const Vec2 margin = {0.6, 0.65};    /* metres, kept from obstacles */
static const double travel_distance = 0.5; /* nearer, feedback does the move */
static const double lost = 1;              /* metres from its plan, at which it drops it */

/* The values that the autopilot derives from one tick's state. */
typedef struct {
    const Crane *crane;
    const Level *level;
    const CraneTuning *tuning;
    Vec2 load, goal;
    CraneModel now;
    double rate;            /* of the swing, in rad/s */
    double lean, lean_rate; /* the sine of the angle at which the wind holds the rope */
    double hanging;         /* the x about which the load swings */
    double sway;            /* metres */
} Outlook;

static double lean_in(double wind, const CraneTuning *tuning)
{
    return wind / vec_length((Vec2){wind, tuning->gravity});
}

static Outlook look(const Autopilot *autopilot, const Crane *crane, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    const Vec2 load = crane_load(crane, level);
    const double rope = crane->swing.length, lean = lean_in(crane->wind, tuning);
    const double rate = sqrt(tuning->gravity / rope);
    const CraneModel now = {crane->trolley_x,
                            crane->trolley_v,
                            load.x - crane->trolley_x,
                            crane_load_velocity(crane).x - crane->trolley_v,
                            rope,
                            crane->hoist_v};
    const double earlier = autopilot->errand ? lean_in(autopilot->wind, tuning) : lean;
    return (Outlook){
        crane,
        level,
        tuning,
        load,
        crane_goal(crane, level),
        now,
        rate,
        lean,
        (lean - earlier) * TICK_HZ,
        crane->trolley_x + lean * rope,
        vec_length((Vec2){now.aside - lean * rope, (now.aside_v - lean * crane->hoist_v) / rate})};
}

static double hoist_limit(const Autopilot *autopilot, const Outlook *outlook)
{
    /* No skill dawdles above a heaving deck, or with a wild swing. */
    const bool urgent =
        ship_moves(&outlook->level->task.ship) || (!autopilot->travelling && outlook->sway > 2);
    const double speed =
        lerp(manners[autopilot->skill].hoist, 1, urgent ? 0.7 : 0) * outlook->tuning->hoist_speed;
    /* On a leaning rope, each change of the hoist's speed is also a push sideways. */
    const double push = 0.35 * autopilot->least_slack * outlook->rate;
    return min_real(speed, max_real(push / max_real(fabs(outlook->lean), 1e-3), 1));
}

static DriveLimits drive_limits(const Autopilot *autopilot, const Outlook *outlook)
{
    const CraneTuning *tuning = outlook->tuning;
    const CraneTask *task = &outlook->level->task;
    /* Gusts take their share of the trolley. */
    const double spared = task->gust > 0 ? 0.8 : 1;
    const double accel = anti_sway_accel(outlook->crane, outlook->level);
    /* The planner's model holds for small angles, and a wide swing lifts the load. */
    const double headroom = autopilot->leg.high - autopilot->leg.low + margin.y / 2;
    const double angle = min_real(0.24, sqrt(headroom / outlook->now.rope));
    double speed = tuning->trolley_speed;
    if (force_drive_is_on(outlook->level) && tuning->trolley_drag > 0)
        speed = min_real(speed, 0.4 * tuning->trolley_force / tuning->trolley_drag);
    return (DriveLimits){manners[autopilot->skill].speed * spared * speed,
                         manners[autopilot->skill].accel *
                             min_real(spared * accel, tuning->gravity * angle / 2),
                         hoist_limit(autopilot, outlook), tuning->hoist_accel};
}

static double landing_speed(const Autopilot *autopilot, const Outlook *outlook)
{
    const CraneTuning *tuning = outlook->tuning;
    const double limit = outlook->crane->carrying ? tuning->clean_descent : tuning->latch_descent;
    return manners[autopilot->skill].touch * limit;
}

/* How far from the goal's middle the load may be on its way down. */
static double landing_room(const Autopilot *autopilot, const Outlook *outlook)
{
    const CraneTuning *tuning = outlook->tuning;
    return min_real(max_real(autopilot->slack, 0.1),
                    outlook->crane->carrying ? tuning->clean_offset : tuning->latch_offset);
}

static bool goal_moves(const Outlook *outlook)
{
    const TaskBox *box = crane_box(outlook->crane, outlook->level);
    return ship_moves(&outlook->level->task.ship) &&
           (outlook->crane->carrying ? box->cell.aboard : box->start.aboard);
}

static double travel_height(const Autopilot *autopilot, const Outlook *outlook)
{
    return leg_height(&autopilot->leg, outlook->load.y);
}

static bool is_clear_to_travel(const Autopilot *autopilot, const Outlook *outlook)
{
    const Leg *leg = &autopilot->leg;
    const double give = min_real(0.2, leg->high - leg->low + 0.02);
    return !outlook->crane->resting && outlook->load.y > leg->low - give &&
           outlook->load.y < leg->high + give;
}

/* Keeps the move that it has if there is no better one. */
static bool plan_travel(Autopilot *autopilot, const Outlook *outlook, const LoadSpace *space)
{
    const bool lands = autopilot->skill == SKILL_ACE && autopilot->leg.last && !goal_moves(outlook);
    const MoveRequest request = {.start = outlook->now,
                                 .leg = autopilot->leg,
                                 .limits = drive_limits(autopilot, outlook),
                                 .boom_y = outlook->level->task.boom.y,
                                 .gravity = outlook->tuning->gravity,
                                 .lean = outlook->lean,
                                 .height = travel_height(autopilot, outlook),
                                 .landing_speed = lands ? landing_speed(autopilot, outlook) : 0};
    return crane_move_plan(&autopilot->move, &request, space);
}

/* Finds the leg that begins here, and sets off on it if it can. */
static void survey(Autopilot *autopilot, const Outlook *outlook)
{
    const Crane *crane = outlook->crane;
    LoadSpace space;
    load_space_survey(&space, crane, outlook->level);
    const Vec2 from = {crane->in_contact ? outlook->load.x : outlook->hanging, outlook->load.y};
    load_path_first_leg(&space, from, (Vec2){margin.x + outlook->sway, margin.y}, &autopilot->leg);
    autopilot->slack = load_space_slack(&space, space.goal, autopilot->leg.low);
    autopilot->least_slack =
        min_real(autopilot->slack, load_space_slack(&space, from, autopilot->leg.low));
    autopilot->survey_in = SURVEY_TICKS;
    const bool far =
        fabs(autopilot->leg.x - outlook->hanging) > travel_distance + goal_moves(outlook);
    const bool steady = outlook->sway < 0.25 * outlook->now.rope;
    const bool eager = autopilot->skill == SKILL_ACE && !crane->struck && !crane->resting;
    if (far && steady && (eager || is_clear_to_travel(autopilot, outlook)))
        autopilot->travelling = plan_travel(autopilot, outlook, &space);
}

/* The move's model, with the trolley shifted for what the wind has changed since. */
static CraneModel on_move(const CraneMove *move, const Outlook *outlook)
{
    CraneModel model = move->model;
    const double change = outlook->lean - move->request.lean;
    const double shift_v = change * model.hoist_v + outlook->lean_rate * model.rope;
    model.trolley_x -= change * model.rope;
    model.trolley_v -= shift_v;
    model.aside += change * model.rope;
    model.aside_v += shift_v;
    return model;
}

/* The load's x, and its first three derivatives, if it is to stay over the goal. */
static void follow_goal(const Outlook *outlook, double motion[4])
{
    const double step = SWELL_TICKS * TICK_SECONDS;
    double speeds[3];
    Crane later = *outlook->crane;
    for (int i = 0; i < 3; i++, later.progress.ticks += SWELL_TICKS)
        speeds[i] = crane_goal_velocity(&later, outlook->level).x;
    motion[0] = outlook->goal.x;
    motion[1] = speeds[0];
    motion[2] = (4 * speeds[1] - 3 * speeds[0] - speeds[2]) / (2 * step);
    motion[3] = (speeds[0] - 2 * speeds[1] + speeds[2]) / (step * step);
}

/* The crane that keeps the load on station with no free swing. */
static CraneModel on_station(const Autopilot *autopilot, const Outlook *outlook)
{
    double motion[4] = {autopilot->station};
    if (autopilot->leg.last && autopilot->station == autopilot->leg.x && goal_moves(outlook))
        follow_goal(outlook, motion);
    CraneModel model = outlook->now;
    const double gravity = outlook->tuning->gravity, lean = outlook->lean - motion[2] / gravity;
    model.aside = lean * model.rope;
    model.aside_v = lean * model.hoist_v + (outlook->lean_rate - motion[3] / gravity) * model.rope;
    model.trolley_x = motion[0] - model.aside;
    model.trolley_v = motion[1] - model.aside_v;
    return model;
}

static Vec2 stray_swing(const CraneModel *wanted, const Outlook *outlook)
{
    const CraneModel *now = &outlook->now;
    return (Vec2){now->aside - wanted->aside, (now->aside_v - wanted->aside_v) / outlook->rate};
}

/* The farthest that the load would get from where it should be, if the trolley kept its error. */
static double stray(const CraneModel *wanted, const Outlook *outlook)
{
    const CraneModel *now = &outlook->now;
    const double drift = now->trolley_v + now->aside_v - wanted->trolley_v - wanted->aside_v;
    return fabs(now->trolley_x - wanted->trolley_x) +
           vec_length((Vec2){now->aside - wanted->aside, drift / outlook->rate});
}

/* Plans anew when it strays, and gives up the move when it is far off, as it is when somebody else
 * has one of the levers. */
static void review_travel(Autopilot *autopilot, const Outlook *outlook)
{
    CraneMove *move = &autopilot->move;
    const CraneModel wanted = on_move(move, outlook);
    const double off = stray(&wanted, outlook);
    const bool astray = max_real(off, fabs(wanted.rope - outlook->now.rope)) > lost;
    if (astray || crane_move_is_over(move) || outlook->crane->struck) {
        autopilot->travelling = false;
        autopilot->landing = !astray && crane_move_is_lowering(move);
        autopilot->station = astray ? outlook->hanging : autopilot->leg.x;
        autopilot->survey_in = 0;
    } else if (autopilot->survey_in == 0 && move->request.landing_speed > 0 &&
               off > 0.5 * landing_room(autopilot, outlook)) {
        LoadSpace space;
        load_space_survey(&space, outlook->crane, outlook->level);
        autopilot->survey_in = 2 * SURVEY_TICKS;
        const bool remade =
            speed_profile_duration(&move->trolley) - move->seconds > 2 / outlook->rate &&
            plan_travel(autopilot, outlook, &space);
        if (!remade && crane_move_is_lowering(move) && off > 0.9 * landing_room(autopilot, outlook))
            move->request.landing_speed = 0;
    }
}

static bool is_ready_to_land(const Autopilot *autopilot, const Outlook *outlook,
                             const CraneModel *wanted)
{
    const Crane *crane = outlook->crane;
    const CraneTuning *tuning = outlook->tuning;
    if (!autopilot->leg.last || autopilot->station != autopilot->leg.x || crane->resting ||
        (crane->struck && !autopilot->landing))
        return false;
    /* If the weather never allows a sure landing, it takes its chance. */
    const double impatience = max_real((double)autopilot->waited / PATIENCE_TICKS, 1);
    const double leeway = (autopilot->landing ? 0.95 : 0.6) * impatience;
    const double sideways = crane->carrying ? tuning->clean_sideways : tuning->latch_sideways;
    return stray(wanted, outlook) <
           leeway * min_real(landing_room(autopilot, outlook), sideways / outlook->rate);
}

static void choose_station(Autopilot *autopilot, const Outlook *outlook)
{
    if (autopilot->landing || is_clear_to_travel(autopilot, outlook))
        autopilot->station = autopilot->leg.x;
    else if (outlook->crane->resting)
        autopilot->station = outlook->load.x;
    else if (fabs(autopilot->station - outlook->hanging) > lost + goal_moves(outlook))
        autopilot->station = outlook->hanging;
}

static double hoist_on_station(const Autopilot *autopilot, const Outlook *outlook)
{
    const DriveLimits limits = drive_limits(autopilot, outlook);
    const double boom_y = outlook->level->task.boom.y;
    if (!autopilot->landing) {
        const double upright = sqrt(1 - outlook->lean * outlook->lean);
        const double hung = boom_y - outlook->now.rope * upright;
        const double height = outlook->crane->in_contact ? outlook->load.y : hung;
        return crane_move_hoist_speed(&limits, height - travel_height(autopilot, outlook), 0);
    }
    /* On a tilted deck, one corner touches early. */
    const double tilt = goal_moves(outlook) ? outlook->level->task.ship.roll * DEGREE : 0;
    const double gap =
        outlook->load.y - outlook->goal.y - tilt * crane_width(outlook->crane, outlook->level) / 2;
    const double care = goal_moves(outlook) ? 0.6 : 1;
    DriveLimits closing = limits;
    closing.hoist_accel *= care;
    return crane_move_hoist_speed(&closing, gap, care * landing_speed(autopilot, outlook)) -
           crane_goal_velocity(outlook->crane, outlook->level).y;
}

/* `speed` is the one that `wanted` will have after this tick. */
static Input drive(const Outlook *outlook, const CraneModel *wanted, double speed, double hoist)
{
    const Crane *crane = outlook->crane;
    const CraneTuning *tuning = outlook->tuning;
    const double most = min_real(1, 0.5 * anti_sway_accel(crane, outlook->level) / outlook->rate);
    speed +=
        clamp(POSITION_GAIN * outlook->rate * (wanted->trolley_x - crane->trolley_x), -most, most) +
        outlook->rate * anti_sway_damping(crane, outlook->level, stray_swing(wanted, outlook)).x;
    const double share =
        force_drive_is_on(outlook->level)
            ? force_drive_needed(crane, (speed - crane->trolley_v) * TICK_HZ, tuning) /
                  tuning->trolley_force
            : speed / tuning->trolley_speed;
    return (Input){.move = axis_from(share), .reel = axis_from(hoist / tuning->hoist_speed)};
}

static Input travel(Autopilot *autopilot, const Outlook *outlook)
{
    const CraneModel wanted = on_move(&autopilot->move, outlook);
    crane_move_advance(&autopilot->move, TICK_SECONDS);
    const CraneModel next = on_move(&autopilot->move, outlook);
    return drive(outlook, &wanted, next.trolley_v, next.hoist_v + wanted.rope - outlook->now.rope);
}

static Input keep_station(Autopilot *autopilot, const Outlook *outlook)
{
    choose_station(autopilot, outlook);
    const CraneModel wanted = on_station(autopilot, outlook);
    autopilot->waited += autopilot->leg.last && fabs(outlook->hanging - outlook->goal.x) < lost;
    autopilot->landing = is_ready_to_land(autopilot, outlook, &wanted);
    return drive(outlook, &wanted, wanted.trolley_v, hoist_on_station(autopilot, outlook));
}

Input autopilot_next(Autopilot *autopilot, const Crane *crane, const Level *level)
{
    if (crane->progress.finished)
        return (Input){0};
    const Outlook outlook = look(autopilot, crane, level);
    const uint32_t errand = 1 + 2 * crane->progress.stage + crane->carrying;
    if (errand != autopilot->errand)
        *autopilot = (Autopilot){autopilot->skill, errand,
                                 .station = crane->in_contact ? outlook.load.x : outlook.hanging};
    autopilot->wind = crane->wind;
    autopilot->survey_in -= autopilot->survey_in > 0;
    if (autopilot->travelling)
        review_travel(autopilot, &outlook);
    if (!autopilot->travelling && !autopilot->landing && autopilot->survey_in == 0) {
        survey(autopilot, &outlook);
        if (crane->resting && !crane->struck)
            autopilot->survey_in = 3;
    }
    return autopilot->travelling ? travel(autopilot, &outlook) : keep_station(autopilot, &outlook);
}
