#include "client/host/server_adapter.h"

ServerSettings server_adapter_settings(const LocalServerOptions *options)
{
    ServerSettings settings = server_settings_default();
    if (options->port == 0)
        settings.bind = "127.0.0.1";
    settings.port = options->port;
    settings.lobby = options->port != 0;       /* a player who is alone has nobody to wait for */
    settings.hold_copies = options->port != 0; /* nor anybody to cheat */
    if (options->pages) {
        char http[ADDRESS_TEXT_SIZE];
        text_format(http, sizeof http, "%s:%u", settings.bind, options->port);
        settings.http = server_settings_keep(&settings, http);
    }
    settings.upnp = options->upnp;
    if (options->name[0])
        text_copy(settings.name, sizeof settings.name, options->name);
    settings.password = options->password;
    settings.bots = options->bots;
    settings.bot_level = options->bot_level;
    settings.max_clients = LOCAL_CLIENTS_MAX;
    settings.courses.count = options->course_count;
    for (int i = 0; i < options->course_count; i++)
        settings.courses.items[i] = server_settings_keep(&settings, options->courses[i]);
    return settings;
}

static json_t *request_for(const HostCommand *command)
{
    switch (command->kind) {
    case HOST_NEXT_COURSE:
        return json_pack("{ss ss ss}", "command", "next", "room", command->room, "course",
                         command->course);
    case HOST_START_HEAT:
        return json_pack("{ss ss}", "command", "start", "room", command->room);
    case HOST_SET_BOTS:
        return json_pack("{ss ss sI}", "command", "bots", "room", command->room, "count",
                         (json_int_t)command->number);
    case HOST_SET_BOT_LEVEL:
        return json_pack("{ss ss ss}", "command", "bot-level", "room", command->room, "level",
                         bot_level_names[command->number]);
    case HOST_SET_KNOCKOUT:
        return json_pack("{ss ss ss}", "command", "cup", "room", command->room, "kind",
                         command->number ? "knockout" : "points");
    case HOST_KICK:
        return json_pack("{ss so}", "command", "kick", "player",
                         json_sprintf("%u", command->number));
    case HOST_OPEN:
        return json_pack("{ss}", "command", "open");
    case HOST_CLOSE:
        return json_pack("{ss}", "command", "close");
    default:
        return json_pack("{ss}", "command", "reload");
    }
}

AdminCommand *server_adapter_start(const AdminTarget *target, const HostCommand *command)
{
    return admin_command_start(target, request_for(command));
}

static void read_room(const Room *room, LocalRoom *out)
{
    const RoomConfig *config = &room->rotation.latest;
    text_copy(out->name, sizeof out->name, room->name);
    text_copy(out->course, sizeof out->course, room_course(room)->course->name);
    out->heats = config->heats;
    out->teams = config->teams;
    out->knockout = config->knockout;
    out->bots = config->bots;
    out->bot_level = config->bot_level;
    out->rotation_count = 0;
    for (size_t i = 0; i < config->rotation_count && i < LOCAL_COURSES_MAX; i++) {
        const Course *course = config->rotation[i]->course;
        LocalCourse *listed = &out->rotation[out->rotation_count++];
        text_copy(listed->name, sizeof listed->name, course->name);
        text_copy(listed->title, sizeof listed->title,
                  course->title[0] ? course->title : course->name);
        listed->hash = course->hash;
    }
}

static void read_client(const Client *client, LocalClient *out)
{
    const Member *member = client->view->member;
    *out = (LocalClient){client->id, .address = client->address,
                         .spectator = member->kind == MEMBER_SPECTATOR};
    text_copy(out->name, sizeof out->name, member->info.name);
    text_copy(out->room, sizeof out->room, member->room->name);
}

void server_adapter_read_status(const Server *server, LocalServerStatus *status)
{
    status->open_to_spectators = server->first_spectate_only_id > 0;
    status->room_count = status->client_count = 0;
    for (size_t i = 0; i < server->room_manager.room_count && i < LOCAL_ROOMS_MAX; i++)
        read_room(server->room_manager.rooms[i], &status->rooms[status->room_count++]);
    for (uint16_t i = 0; i < server->client_count; i++) {
        const Client *client = &server->clients[i];
        if (client->view && status->client_count < LOCAL_CLIENTS_MAX)
            read_client(client, &status->clients[status->client_count++]);
    }
}
