#include "library/environment.h"
#include "library/pictures.h"
#include "library/present_level.h"
#include "shared/base/memory.h"
#include "shared/sim/race/hook.h"
#include "shared/sim/trig.h"

enum { RAYS = 12, RAY_RANGE = 30 };
enum { MOVE, REEL, AIM_X, AIM_Y, FIRST_BUTTON };

static const char *const actions[] = {"move_x", "reel",  "aim_x", "aim_y", "grapple",
                                      "jump",   "shoot", "climb", "tie"};
static const Button buttons[] = {BUTTON_GRAPPLE, BUTTON_JUMP, BUTTON_SHOOT, BUTTON_CLIMB,
                                 BUTTON_TIE};
static const double least_aim = 0.5;

/* clang-format off */
#define RAY(name) {name, RAY_RANGE}
#define RAY_COLUMNS(kind)                                                                          \
    RAY(kind "_0"), RAY(kind "_30"), RAY(kind "_60"), RAY(kind "_90"), RAY(kind "_120"),           \
    RAY(kind "_150"), RAY(kind "_180"), RAY(kind "_210"), RAY(kind "_240"), RAY(kind "_270"),      \
    RAY(kind "_300"), RAY(kind "_330")

static const ObservedColumn columns[] = {
    {"x", 1e5F}, {"y", 1e5F}, {"vx", 1000}, {"vy", 1000}, {"grounded", 1},
    {"attached", 1}, {"anchor_dx", 1000}, {"anchor_dy", 1000}, {"rope_length", 1000},
    {"can_hook", 1}, {"hook_dx", 1000}, {"hook_dy", 1000},
    {"goal_dx", 1e5F}, {"goal_dy", 1e5F}, {"checkpoints", 1000}, {"seconds", 3600},
    RAY_COLUMNS("solid"), RAY_COLUMNS("hazard")};
/* clang-format on */

static Input seat_input(const float *action)
{
    Input keys = {.move = axis_from(action[MOVE]), .reel = axis_from(action[REEL])};
    for (size_t i = 0; i < COUNT_OF(buttons); i++)
        if (action[FIRST_BUTTON + i] > 0)
            keys.buttons |= (uint8_t)buttons[i];
    const Vec2 aim = {clamp(action[AIM_X], -1, 1), clamp(action[AIM_Y], -1, 1)};
    if (vec_length(aim) > least_aim)
        input_aim_at(&keys, trig_angle(aim) / DEGREE);
    return keys;
}

static RunInput input(const float *action, const Level *level)
{
    RunInput keys = {0};
    for (int seat = 0; seat < level_seats(level); seat++, action += COUNT_OF(actions))
        keys.seats[seat] = seat_input(action);
    return keys;
}

static void step(ObservedRun *run, RunInput keys, const Level *level)
{
    game_step(&run->state, keys, level);
}

static uint32_t goal_count(const Level *level)
{
    return level->geometry.checkpoint_count + 1;
}

static Vec2 goal_at_rest(const Level *level, uint32_t goal)
{
    return bounds_centre(level->geometry.gates[goal]);
}

static float ray_length(const Geometry *geometry, Roles roles, const Cast *ray)
{
    const Hit hit = geometry_cast(geometry, roles, ray);
    return (float)(hit.shape ? clamp(hit.distance, 0, ray->range) : ray->range);
}

static void observe_seat(const ObservedRun *run, const Level *level, const Geometry *present,
                         int seat, float *observation)
{
    const Race *race = &run->state.race;
    const Racer *racer = &race->racers[seat];
    const Grappler *body = &racer->body;
    const HookTarget target = hook_target(race, seat, (Input){0}, level);
    const Vec2 anchor = vec_sub(body->attached ? body->anchor : body->pos, body->pos);
    const Vec2 hook = vec_sub(target.found ? target.point : body->pos, body->pos);
    const Vec2 goal = vec_sub(goal_at_rest(level, race->progress.stage), body->pos);
    const double values[] = {body->pos.x,
                             body->pos.y,
                             body->vel.x,
                             body->vel.y,
                             racer_is_grounded(racer),
                             body->attached,
                             anchor.x,
                             anchor.y,
                             body->rope_length,
                             target.found,
                             hook.x,
                             hook.y,
                             goal.x,
                             goal.y,
                             race->progress.stage,
                             race->progress.ticks * TICK_SECONDS};
    _Static_assert(COUNT_OF(values) + RAYS + RAYS == COUNT_OF(columns), "each value has a column");
    for (size_t i = 0; i < COUNT_OF(values); i++)
        *observation++ = (float)clamp(values[i], -columns[i].limit, columns[i].limit);
    for (int i = 0; i < RAYS; i++) {
        const Cast ray = {body->pos, trig_direction_degrees(360.0 * i / RAYS), RAY_RANGE, 0};
        observation[i] = ray_length(present, ROLES_BLOCKING, &ray);
        observation[RAYS + i] = ray_length(present, 1 << ROLE_HAZARD, &ray);
    }
}

static void observe(const ObservedRun *run, const Level *level, float *observation)
{
    PresentLevel present;
    const Geometry *geometry = present_geometry(&present, &run->state.race, level);
    for (int seat = 0; seat < level_seats(level); seat++, observation += COUNT_OF(columns))
        observe_seat(run, level, geometry, seat, observation);
}

static void count(const RunState *state, uint32_t counts[HAWSER_COUNT_COLUMNS])
{
    counts[HAWSER_COUNT_RESPAWNS] = state->race.respawns;
}

static uint32_t goals_reached(const RunState *state)
{
    return state->progress.stage + state->progress.finished;
}

static double measure(ObservedRun *run, const Level *level)
{
    return game_distance_left(&run->state, level);
}

static double penalty_seconds(const RunState *state, const Level *level)
{
    (void)state, (void)level;
    return 0;
}

const Environment race_environment = {
    .actions = actions,
    .columns = columns,
    .action_count = COUNT_OF(actions),
    .column_count = COUNT_OF(columns),
    .per_seat = true,
    .input = input,
    .step = step,
    .observe = observe,
    .count = count,
    .goals_reached = goals_reached,
    .goal_count = goal_count,
    .goal_at_rest = goal_at_rest,
    .measure = measure,
    .penalty_seconds = penalty_seconds,
    .draw = picture_of_race,
};
