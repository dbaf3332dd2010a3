#include "client/game/local_run.h"

void local_run_start(LocalRun *local_run, const Course *course)
{
    *local_run = (LocalRun){.course = course};
    game_start(&local_run->state, &course->level);
    local_run->before = local_run->state;
}

void local_run_elapse(LocalRun *local_run, double seconds)
{
    local_run->owed += clamp(seconds, 0, 1) * TICK_HZ;
}

bool local_run_is_due(const LocalRun *local_run)
{
    return local_run->owed >= 1;
}

void local_run_step(LocalRun *local_run, RunInput input)
{
    local_run->before = local_run->state;
    local_run->input = input;
    game_step(&local_run->state, input, &local_run->course->level);
    local_run->ticks++;
    if (local_run_is_due(local_run))
        local_run->owed--;
}

Vec2 local_run_aim(const LocalRun *local_run, int seat, Vec2 point)
{
    return vec_sub(point, game_pose(&local_run->state, seat, &local_run->course->level).pos);
}

void local_run_scene(const LocalRun *local_run, Scene *scene)
{
    const double share = min_real(local_run->owed, 1);
    const double tick = max_real(local_run->ticks + share - 1, 0);
    *scene = (Scene){.course = local_run->course,
                     .has_focus = true,
                     .focus_is_own = true,
                     .focus_who.outfit = local_run->outfit,
                     .focus = local_run->before,
                     .focus_input = local_run->input,
                     .focus_tick = tick,
                     .tick = tick};
    game_blend(&scene->focus, &local_run->state, share, &local_run->course->level);
}
