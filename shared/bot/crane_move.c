#include "shared/bot/crane_move.h"

enum { HALVINGS = 5, LENGTHENINGS = 12, LOWERING_TRIES = 12 };

static const double longest_step = 0.07; /* seconds */
static const double clearance = 0.3;     /* metres */
static const double plumb = 0.03;        /* this near an end, the load goes straight up or down */

double crane_move_hoist_speed(const DriveLimits *limits, double gap, double final_speed)
{
    const double distance = final_speed > 0 ? max_real(gap - plumb, 0) : fabs(gap);
    const double braking =
        min_real(sqrt(final_speed * final_speed + 1.6 * limits->hoist_accel * distance),
                 limits->hoist_speed);
    return final_speed > 0 ? braking : copysign(min_real(braking, 4 * distance), gap);
}

bool crane_move_is_lowering(const CraneMove *move)
{
    return move->request.landing_speed > 0 && move->seconds >= move->lower_at;
}

bool crane_move_is_over(const CraneMove *move)
{
    return move->seconds >= speed_profile_duration(&move->trolley);
}

/* Steps the hoist alone. Returns the square of the swing's rate meanwhile. */
static double advance_hoist(CraneMove *move, double dt)
{
    const MoveRequest *request = &move->request;
    CraneModel *model = &move->model;
    const double rope = model->rope + model->hoist_v * dt / 2;
    const double wanted =
        crane_move_is_lowering(move)
            ? crane_move_hoist_speed(&request->limits, move->landing_rope - rope,
                                     request->landing_speed)
            : crane_move_hoist_speed(&request->limits, move->travel_rope - rope, 0);
    const double speed = approach(model->hoist_v, wanted, request->limits.hoist_accel * dt);
    const double accel = (speed - model->hoist_v) / dt;
    model->hoist_v = speed;
    model->rope = rope + speed * dt / 2;
    move->seconds += dt;
    return (request->gravity - accel) / max_real(rope, 0.1);
}

/* A leapfrog step of x'' = push - stiffness x, with x' as `swing.y`. */
static Vec2 oscillate(Vec2 swing, double stiffness, double push, double dt)
{
    const double midway = swing.x + swing.y * dt / 2;
    const double speed = swing.y + (push - stiffness * midway) * dt;
    return (Vec2){midway + speed * dt / 2, speed};
}

void crane_move_advance(CraneMove *move, double dt)
{
    CraneModel *model = &move->model;
    const double stiffness = advance_hoist(move, dt);
    const double speed = speed_profile_at(&move->trolley, move->seconds);
    const double push =
        move->request.lean * move->request.gravity - (speed - model->trolley_v) / dt;
    const Vec2 swing = oscillate((Vec2){model->aside, model->aside_v}, stiffness, push, dt);
    model->aside = swing.x;
    model->aside_v = swing.y;
    model->trolley_x += (model->trolley_v + speed) * dt / 2;
    model->trolley_v = speed;
}

static void rewind_move(CraneMove *move)
{
    move->seconds = 0;
    move->model = move->request.start;
}

static int steps_in_span(const CraneMove *move)
{
    return 1 + (int)(move->trolley.span / longest_step);
}

/* For any free swing p, the cross product of p and the real swing changes only by the integral of p
 * times the push. So two free swings turn "no swing at the end" into two linear conditions on the
 * trolley's speeds, however the rope changes meanwhile. This leaves the model's hoist at the end.
 */
static void ask_for_no_swing(CraneMove *move, ProfileCondition conditions[2])
{
    const MoveRequest *request = &move->request;
    const int steps = steps_in_span(move);
    const double span = move->trolley.span, dt = span / steps;
    Vec2 swings[2] = {{1, 0}, {0, 1}};
    const Vec2 first = {request->start.aside, request->start.aside_v};
    for (int j = 0; j < 2; j++)
        conditions[j] = (ProfileCondition){.total = vec_cross(swings[j], first)};
    for (int step = 0; step < PROFILE_SPANS * steps; step++) {
        const double stiffness = advance_hoist(move, dt);
        for (int j = 0; j < 2; j++) {
            const double area = (swings[j].x + swings[j].y * dt / 2) * dt;
            conditions[j].weights[step / steps] -= area / span;
            conditions[j].weights[step / steps + 1] += area / span;
            conditions[j].total += area * request->lean * request->gravity;
            swings[j] = oscillate(swings[j], stiffness, 0, dt);
        }
    }
    const Vec2 last = vec_scale((Vec2){move->model.rope, move->model.hoist_v}, request->lean);
    for (int j = 0; j < 2; j++)
        conditions[j].total -= vec_cross(swings[j], last);
}

static bool stays_on_boom(const CraneMove *move, const LoadSpace *space)
{
    const SpeedProfile *trolley = &move->trolley;
    double x = move->request.start.trolley_x;
    for (int i = 0; i < PROFILE_SPANS; i++) {
        x += (trolley->knots[i] + trolley->knots[i + 1]) * trolley->span / 2;
        if (x < space->reach.min.x - plumb || x > space->reach.max.x + plumb)
            return false;
    }
    return true;
}

/* Looks for speeds that take `duration`, when the lowering begins `lead` before their end. */
static bool solve(CraneMove *move, const LoadSpace *space, double duration, double lead)
{
    const MoveRequest *request = &move->request;
    SpeedProfile *trolley = &move->trolley;
    trolley->span = duration / PROFILE_SPANS;
    move->lower_at = duration - lead;
    rewind_move(move);
    ProfileCondition conditions[PROFILE_CONDITIONS];
    ask_for_no_swing(move, &conditions[1]);
    const double park = clamp(request->leg.x - request->lean * move->model.rope, space->reach.min.x,
                              space->reach.max.x);
    conditions[0].total = park - request->start.trolley_x;
    for (int i = 0; i <= PROFILE_SPANS; i++)
        conditions[0].weights[i] = i % PROFILE_SPANS == 0 ? trolley->span / 2 : trolley->span;
    trolley->knots[0] = request->start.trolley_v;
    trolley->knots[PROFILE_SPANS] = -request->lean * move->model.hoist_v;
    rewind_move(move);
    return speed_profile_solve(trolley, conditions, request->limits.speed, request->limits.accel) &&
           stays_on_boom(move, space);
}

/* Solves it for about the shortest duration over `too_short`, looking in steps of `stride`. */
static bool solve_soonest(CraneMove *move, const LoadSpace *space, double too_short, double stride,
                          double lead)
{
    for (int tries = 0; !solve(move, space, too_short + stride, lead); tries++) {
        if (tries == LENGTHENINGS)
            return false;
        too_short += stride;
    }
    CraneMove trial = *move;
    for (int i = 0; i < HALVINGS; i++) {
        stride /= 2;
        if (solve(&trial, space, too_short + stride, lead))
            *move = trial;
        else
            too_short += stride;
    }
    return true;
}

typedef enum { PATH_CLEAR, PATH_BLOCKED, PATH_BLOCKED_LOWERING } PathCheck;

static PathCheck check_path(CraneMove move, const LoadSpace *space)
{
    const MoveRequest *request = &move.request;
    const Leg *leg = &request->leg;
    const CraneModel *model = &move.model;
    const double from = model->trolley_x + model->aside;
    const int steps = steps_in_span(&move);
    for (int step = 0; step < PROFILE_SPANS * steps; step++) {
        crane_move_advance(&move, move.trolley.span / steps);
        const double drop =
            sqrt(max_real(model->rope * model->rope - model->aside * model->aside, 0));
        const Vec2 load = {model->trolley_x + model->aside, request->boom_y - drop};
        const bool lowering = crane_move_is_lowering(&move);
        const double from_end = min_real(fabs(load.x - from), fabs(load.x - leg->x));
        const bool on_leg = load.y >= leg->low - plumb && load.y <= leg->high &&
                            (load.x - from) * (load.x - leg->x) <= 0;
        const bool landed = lowering && model->rope >= move.landing_rope;
        if (landed && fabs(model->trolley_v + model->aside_v) > 0.1 * request->landing_speed)
            return PATH_BLOCKED_LOWERING;
        if (!on_leg && from_end > plumb &&
            !load_space_is_clear(space, load, min_real(from_end, clearance)))
            return lowering ? PATH_BLOCKED_LOWERING : PATH_BLOCKED;
    }
    return PATH_CLEAR;
}

/* From the height of travel to the goal. */
static double lowering_seconds(CraneMove move)
{
    if (move.request.landing_speed == 0)
        return 0;
    move.model = (CraneModel){.rope = move.travel_rope};
    move.seconds = move.lower_at = 0;
    while (move.model.rope < move.landing_rope)
        advance_hoist(&move, longest_step);
    return move.seconds;
}

bool crane_move_plan(CraneMove *move, const MoveRequest *request, const LoadSpace *space)
{
    const double upright = sqrt(1 - request->lean * request->lean);
    CraneMove plan = {.request = *request,
                      .travel_rope = (request->boom_y - request->height) / upright,
                      .landing_rope = (request->boom_y - space->goal.y) / upright};
    const double half_period = PI * sqrt(plan.travel_rope / request->gravity);
    const double distance = fabs(request->leg.x - request->start.trolley_x);
    const double longest_lead = lowering_seconds(plan);
    double too_short = distance / request->limits.speed;
    double stride = half_period + request->limits.speed / request->limits.accel;
    for (int i = LOWERING_TRIES; i >= 0; i--) {
        if (!solve_soonest(&plan, space, too_short, stride, longest_lead * i / LOWERING_TRIES))
            return false;
        const PathCheck path = check_path(plan, space);
        if (path == PATH_CLEAR)
            *move = plan;
        if (path != PATH_BLOCKED_LOWERING)
            return path == PATH_CLEAR;
        stride = half_period / 2;
        too_short = max_real(speed_profile_duration(&plan.trolley) - stride / 2, 0);
    }
    return false;
}
