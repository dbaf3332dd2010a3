#include "client/view/painter.h"

const Painter *painter_for(const Course *course)
{
    static const Painter *const painters[GAME_COUNT] = {
        [GAME_RACE] = &race_painter, [GAME_CRANE] = &crane_painter};
    return painters[kit_game(course->level.kit)];
}
