#include "server/clients/room_access.h"

bool room_access_anybody_may_watch(const Server *server, const Room *room)
{
    const RoomSettings *settings = server_settings_room(&server->settings, room->name);
    return !settings || !settings->tournament.closed_to_spectators;
}
