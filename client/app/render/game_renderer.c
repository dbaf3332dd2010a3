#include "client/app/render/game_renderer.h"

const GameRenderer *game_renderer_for(const Course *course)
{
    static const GameRenderer *const renderers[GAME_COUNT] = {
        [GAME_RACE] = &race_renderer, [GAME_CRANE] = &crane_renderer};
    return renderers[kit_game(course->level.kit)];
}
