#include "client/app/render/seat_style.h"

#include "shared/base/text.h"

SeatStyle seat_style(const Scene *scene, int seat)
{
    const PlayerInfo *player = scene_player(scene, seat);
    const bool team = scene_seats(scene) > 1;
    SeatStyle style = {.colour = palette_member(team ? (uint16_t)seat : player->slot)};
    if (scene->focus_is_own && seat == scene->focus_seat)
        style.colour = palette.accent;
    if (team && !player->name[0])
        text_format(style.name, sizeof style.name, "Seat %d", seat + 1);
    else
        text_copy(style.name, sizeof style.name, player->name);
    return style;
}
