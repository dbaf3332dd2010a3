#include "client/app/render/seat_style.h"

#include "client/app/render/race/racer_draw.h"
#include "shared/base/text.h"

SeatStyle seat_style(const Scene *scene, int seat)
{
    const PlayerInfo *player = scene_player(scene, seat);
    const bool team = scene_seats(scene) > 1;
    const PlayerInfo in_seat = {.slot = (uint16_t)seat};
    SeatStyle style = {.colour = racer_colour(team ? &in_seat : player,
                                              scene->focus_is_own && seat == scene->focus_seat)};
    if (team && !player->name[0])
        text_format(style.name, sizeof style.name, "Seat %d", seat + 1);
    else
        text_copy(style.name, sizeof style.name, player->name);
    return style;
}
