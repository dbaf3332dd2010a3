#include "shared/bot/pilot.h"

#include "shared/bot/autopilot.h"

/* The autopilot gives up after so long in all, or so long idle with one box. */
enum { AUTOPILOT_TICKS_MAX = 30 * 60 * TICK_HZ, IDLE_TICKS_MAX = 4 * 60 * TICK_HZ };

static Route record_autopilot(const Level *level, Skill skill)
{
    Route route = {0};
    Autopilot autopilot = {.skill = skill};
    Crane crane;
    crane_start(&crane, level);
    uint32_t idle = 0;
    while (!crane.progress.finished && crane.progress.ticks < AUTOPILOT_TICKS_MAX &&
           idle < IDLE_TICKS_MAX) {
        const Input input = autopilot_next(&autopilot, &crane, level);
        const RunInput shared = {{{.move = input.move}, {.reel = input.reel}}};
        input_track_set(&route.track, crane.progress.ticks,
                        level_seats(level) > 1 ? shared : input_alone(input));
        const uint32_t stage = crane.progress.stage;
        crane_step(&crane, input, level);
        idle = crane.progress.stage > stage
                   ? 0
                   : idle + (!autopilot.travelling && fabs(crane.hoist_v) < 0.1);
    }
    route.progress = crane.progress;
    route.reached = crane_load(&crane, level);
    return route;
}

Route pilot_route(const Level *level, SolverWatch *watch, void *context)
{
    return kit_game(level->kit) == GAME_CRANE ? record_autopilot(level, SKILL_ACE)
                                              : solver_solve(level, watch, context);
}

Route pilot_ease(const Level *level, const Route *ace, Skill skill, SolverWatch *watch,
                 void *context)
{
    return kit_game(level->kit) == GAME_CRANE ? record_autopilot(level, skill)
                                              : solver_ease(level, ace, skill, watch, context);
}
