#include "library/environment.h"
#include "library/pictures.h"
#include "shared/base/memory.h"

static const char *const actions[] = {"trolley", "hoist"};

static const ObservedColumn columns[] = {
    {"trolley_x", 1e4F},
    {"trolley_v", 100},
    {"rope_length", 1000},
    {"hoist_v", 100},
    {"theta", 4},
    {"omega", 100},
    {"wind", 100},
    {"goal_dx", 1e4F},
    {"goal_dy", 1e4F},
    {"goal_vx", 100},
    {"goal_vy", 100},
    {"carrying", 1},
    {"seated", TASK_BOXES_MAX},
};

static RunInput input(const float *action, const Level *level)
{
    const int hoist_seat = level_seats(level) - 1;
    RunInput levers = {0};
    levers.seats[0].move = axis_from(action[0]);
    levers.seats[hoist_seat].reel = axis_from(action[1]);
    return levers;
}

static void step(ObservedRun *run, RunInput levers, const Level *level)
{
    game_step(&run->state, levers, level);
    sensors_record(run->sensors, &run->state.crane, level);
}

static void write_row(const Crane *crane, Vec2 to_goal, Vec2 goal_velocity, float *observation)
{
    const double values[] = {crane->trolley_x,     crane->trolley_v,   crane->swing.length,
                             crane->hoist_v,       crane->swing.theta, crane->swing.omega,
                             crane->wind,          to_goal.x,          to_goal.y,
                             goal_velocity.x,      goal_velocity.y,    crane->carrying,
                             crane->progress.stage};
    _Static_assert(COUNT_OF(values) == COUNT_OF(columns), "each value has a column");
    for (size_t i = 0; i < COUNT_OF(values); i++)
        observation[i] = (float)clamp(values[i], -columns[i].limit, columns[i].limit);
}

/* sensors_observe copies the state, which an agent with exact sensors need not wait for. */
static void observe(const ObservedRun *run, const Level *level, float *observation)
{
    const Crane *crane = &run->state.crane;
    if (sensors_are_exact(&level->tuning.crane)) {
        write_row(crane, run->to_goal, crane_goal_velocity(crane, level), observation);
        return;
    }
    const CraneObservation seen = sensors_observe(run->sensors, crane, level);
    write_row(&seen.crane, vec_sub(seen.goal, crane_load(&seen.crane, level)), seen.goal_velocity,
              observation);
}

static void count(const RunState *state, uint32_t counts[HAWSER_COUNT_COLUMNS])
{
    counts[HAWSER_COUNT_SCUFFS] = state->crane.scuffs;
    counts[HAWSER_COUNT_STRIKES] = state->crane.strikes;
}

static uint32_t goals_reached(const RunState *state)
{
    return 2 * state->progress.stage + state->crane.carrying;
}

static uint32_t goal_count(const Level *level)
{
    return 2 * level->task.box_count;
}

static Vec2 goal_at_rest(const Level *level, uint32_t goal)
{
    const TaskBox *box = &level->task.boxes[goal / 2];
    return vec_add(goal % 2 ? box->cell.base : box->start.base, (Vec2){0, box->size.y});
}

static double measure(ObservedRun *run, const Level *level)
{
    const Crane *crane = &run->state.crane;
    run->to_goal = vec_sub(crane_goal(crane, level), crane_load(crane, level));
    return vec_length(run->to_goal);
}

static double penalty_seconds(const RunState *state, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    return state->crane.scuffs * tuning->scuff_penalty +
           state->crane.strikes * tuning->strike_penalty;
}

const Environment crane_environment = {
    .actions = actions,
    .columns = columns,
    .action_count = COUNT_OF(actions),
    .column_count = COUNT_OF(columns),
    .input = input,
    .step = step,
    .observe = observe,
    .count = count,
    .goals_reached = goals_reached,
    .goal_count = goal_count,
    .goal_at_rest = goal_at_rest,
    .measure = measure,
    .penalty_seconds = penalty_seconds,
    .draw = picture_of_crane,
};
