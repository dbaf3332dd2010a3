#include "client/view/offline.h"

void offline_start(Offline *offline, const Course *course)
{
    *offline = (Offline){.course = course};
    game_start(&offline->state, &course->level);
    offline->before = offline->state;
}

void offline_elapse(Offline *offline, double seconds)
{
    offline->owed += clamp(seconds, 0, 1) * TICK_HZ;
}

bool offline_is_due(const Offline *offline)
{
    return offline->owed >= 1;
}

void offline_step(Offline *offline, Input input)
{
    offline->before = offline->state;
    offline->input = input;
    game_step(&offline->state, input, &offline->course->level);
    offline->ticks++;
    if (offline_is_due(offline))
        offline->owed--;
}

void offline_scene(const Offline *offline, Scene *scene)
{
    const double share = lesser(offline->owed, 1);
    const double tick = greater(offline->ticks + share - 1, 0);
    *scene = (Scene){.course = offline->course,
                     .has_focus = true,
                     .focus_is_own = true,
                     .focus = offline->before,
                     .focus_input = offline->input,
                     .focus_tick = tick,
                     .tick = tick};
    game_blend(&scene->focus, &offline->state, share, &offline->course->level);
}
