#include "client/game/room_view.h"

PlayerInfo room_view_player(const RoomView *room, uint16_t slot)
{
    return room->player_info(room->source, slot);
}

const char *room_view_joint_name(const RoomView *room, uint16_t slot, const Partners *partners,
                                 char out[JOINT_NAME_SIZE])
{
    text_copy(out, JOINT_NAME_SIZE, room_view_player(room, slot).name);
    for (int i = 0; i < partners->count; i++)
        text_append(out, JOINT_NAME_SIZE, " + ", room_view_player(room, partners->slots[i]).name);
    return out;
}
