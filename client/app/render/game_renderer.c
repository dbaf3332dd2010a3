#include "client/app/render/game_renderer.h"

const GameRenderer *game_renderer_for(const Course *course)
{
    static const GameRenderer *const painters[GAME_COUNT] = {
        [GAME_RACE] = &race_renderer, [GAME_CRANE] = &crane_renderer};
    return painters[kit_game(course->level.kit)];
}
