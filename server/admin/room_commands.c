#include "server/admin/command.h"
#include "server/clients/chat.h"
#include "server/config/reload.h"
#include "server/room/heat.h"
#include "server/room/rotation.h"

static Room *room_of(AdminCommand *admin_command)
{
    return room_manager_find(&admin_command->server->room_manager,
                             admin_command_text(admin_command, "room"), &admin_command->error);
}

bool admin_say(AdminCommand *admin_command)
{
    const char *text = admin_command_text(admin_command, "text");
    if (!*text)
        return error_set(&admin_command->error, "there is nothing to say");
    chat_announce(admin_command->server, text);
    return true;
}

bool admin_next(AdminCommand *admin_command)
{
    Room *room = room_of(admin_command);
    const char *course = admin_command_text(admin_command, "course");
    return room && rotation_skip_to(room, *course ? course : NULL, &admin_command->error);
}

bool admin_start(AdminCommand *admin_command)
{
    Room *room = room_of(admin_command);
    return room && heat_start_now(room, &admin_command->error);
}

bool admin_bots(AdminCommand *admin_command)
{
    const json_int_t count = json_integer_value(json_object_get(admin_command->request, "count"));
    if (count > BOTS_MAX)
        return error_set(&admin_command->error, "a room takes at most %d bots", BOTS_MAX);
    Room *room = room_of(admin_command);
    if (!room)
        return false;
    RoomConfig config = room->rotation.latest;
    config.bots = (uint32_t)count;
    rotation_set_pending(room, &config);
    reloader_find_routes(admin_command->server->reloader);
    return true;
}

bool admin_reload(AdminCommand *admin_command)
{
    admin_command->reloads = true;
    return true;
}
