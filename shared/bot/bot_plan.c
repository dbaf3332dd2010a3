#include "shared/bot/bot_plan.h"

#include "shared/sim/random.h"

enum { FASTER_PERCENT = 15, SLOWER_PERCENT = 25, FALL_TICKS = TICK_HZ };
enum { FALTER_TICKS_MAX = TICK_HZ, RECOVERY_TICKS = 2 * TICK_HZ };

static const struct {
    uint32_t slip_percent, late_ticks_max;
} habits[SKILL_COUNT] = {
    [SKILL_ACE] = {10, TICK_HZ / 2},
    [SKILL_GOOD] = {20, TICK_HZ * 3 / 4},
    [SKILL_FAIR] = {25, TICK_HZ},
    [SKILL_NOVICE] = {35, TICK_HZ * 3 / 2},
};

static Skill draw_skill(Random *random, BotLevel bot_level, Skill own)
{
    const Skill by_level[BOT_LEVEL_COUNT] = {own, SKILL_NOVICE, SKILL_FAIR, SKILL_GOOD, SKILL_ACE};
    const Skill usual = by_level[bot_level];
    const uint32_t form = random_below(random, 100);
    if (form < FASTER_PERCENT && usual > SKILL_ACE)
        return usual - 1;
    return form >= 100 - SLOWER_PERCENT && usual < SKILL_NOVICE ? usual + 1 : usual;
}

BotPlan bot_plan_draw(const Level *level, BotLevel bot_level, Skill own, uint64_t seed)
{
    Random random = {seed};
    BotPlan plan = {.skill = draw_skill(&random, bot_level, own)};
    if (kit_game(level->kit) != GAME_RACE)
        return plan;
    if (level->moving.count > 0) {
        plan.falter = 1 + random_below(&random, FALTER_TICKS_MAX);
    } else if (random_below(&random, 100) < habits[plan.skill].slip_percent) {
        plan.slip_at = TICK_HZ + random_below(&random, 3 * TICK_HZ);
        plan.restart = plan.slip_at + FALL_TICKS;
    } else {
        plan.restart = 1 + random_below(&random, habits[plan.skill].late_ticks_max);
    }
    return plan;
}

static bool passes_a_gate(const RunState *state, Input input, const Level *level)
{
    RunState next = *state;
    game_step(&next, input_alone(input), level);
    return next.progress.stage > 0 || next.progress.finished;
}

static Input faltering_input(const BotPlan *plan, const Route *route, const RunState *state)
{
    const uint32_t tick = state->progress.ticks, end = route->progress.ticks;
    Input input = input_track_at(&route->track, tick).seats[0];
    if (tick + 2 * plan->falter >= end && tick + plan->falter < end)
        input.move = axis_from(state->race.racers[0].body.vel.x > 0 ? -1 : 1);
    return input;
}

static bool recovers(const BotPlan *plan, const Route *route, RunState state, const Level *level)
{
    while (!state.progress.finished &&
           state.progress.ticks < route->progress.ticks + RECOVERY_TICKS)
        game_step(&state, input_alone(faltering_input(plan, route, &state)), level);
    return state.progress.finished;
}

Input bot_plan_next(BotPlan *plan, const Route *route, const RunState *state, const Level *level)
{
    const uint32_t tick = state->progress.ticks;
    if (plan->falter > 0 && 2 * plan->falter <= route->progress.ticks) {
        if (tick + 2 * plan->falter == route->progress.ticks &&
            !recovers(plan, route, *state, level))
            plan->falter /= 2;
        return faltering_input(plan, route, state);
    }
    if (tick < plan->restart) {
        Input input =
            tick < plan->slip_at ? input_track_at(&route->track, tick).seats[0] : (Input){0};
        input.buttons &= (uint8_t)~BUTTON_RESPAWN;
        if (!passes_a_gate(state, input, level))
            return input;
        plan->restart = tick;
    }
    Input input = input_track_at(&route->track, tick - plan->restart).seats[0];
    if (tick > 0 && tick == plan->restart)
        input.buttons |= BUTTON_RESPAWN;
    return input;
}
