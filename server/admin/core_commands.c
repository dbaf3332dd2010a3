#include "server/admin/core_commands.h"

#include "server/admin/moderation_commands.h"
#include "server/admin/referee_commands.h"
#include "server/clients/chat.h"
#include "server/clients/client_state.h"
#include "server/clients/mutes.h"
#include "server/monitor/status.h"
#include "server/room/heat.h"
#include "server/room/rotation.h"

#include <string.h>

static bool admin_status(AdminCommand *command)
{
    const ServerStatus status = status_of(command->server);
    command->result = status_json(&status);
    if (command->extra_status)
        json_object_update(command->result, command->extra_status);
    if (status.saves.failures > 0)
        json_object_set_new(json_object_get(command->result, "saves"), "last_error",
                            json_string(status.saves.last_error.text));
    return true;
}

static bool admin_players(AdminCommand *command)
{
    command->result = json_array();
    for (uint16_t i = 0; i < command->server->client_count; i++) {
        const Client *client = &command->server->clients[i];
        if (!client->view)
            continue;
        const Member *member = client->view->member;
        char key[KEY_TEXT_SIZE];
        char address[KEY_TEXT_SIZE];
        json_array_append_new(
            command->result,
            json_pack("{sI ss ss sb sb sb ss ss}", "id", (json_int_t)client->id, "name",
                      member->info.name, "room", member->room->name, "spectator",
                      member->kind == MEMBER_SPECTATOR, "bot", member->info.bot, "muted",
                      mutes_seconds_left(command->server, member->keys.key) > 0, "address",
                      command->actor.role == STAFF_REFEREE
                          ? ""
                          : address_host_text(address, client->address),
                      "key", key_text(key, member->keys.key)));
    }
    return true;
}

static bool admin_kick(AdminCommand *command)
{
    Client *client = admin_find_player(command, admin_command_text(command, "player"));
    if (!client || !admin_check_outranks(command, client->join.player.key))
        return false;
    const char *reason = admin_command_text(command, "reason");
    char notice[REASON_SIZE];
    text_format(notice, sizeof notice, "%s removed you%s%s",
                command->actor.is_host ? "the host" : command->actor.name, *reason ? ": " : "",
                reason);
    client_disconnect(command->server, client, DISCONNECT_KICKED, notice);
    return true;
}

static bool admin_say(AdminCommand *command)
{
    const char *text = admin_command_text(command, "text");
    if (!*text)
        return error_set(&command->error, "there is nothing to say");
    chat_announce(command->server, text);
    return true;
}

static bool admin_next(AdminCommand *command)
{
    Room *room = admin_command_room(command);
    const char *course = admin_command_text(command, "course");
    return room && rotation_skip_to(room, *course ? course : NULL, &command->error);
}

static bool admin_start(AdminCommand *command)
{
    Room *room = admin_command_room(command);
    return room && heat_start_now(room, &command->error);
}

static bool admin_end_heat(AdminCommand *command)
{
    Room *room = admin_command_room(command);
    return room && heat_stop_now(room, &command->error);
}

static bool admin_bots(AdminCommand *command)
{
    const json_int_t count = json_integer_in(command->request, "count");
    if (count > BOTS_MAX)
        return error_set(&command->error, "a room takes at most %d bots", BOTS_MAX);
    Room *room = admin_command_room(command);
    if (!room)
        return false;
    RoomConfig config = room->rotation.latest;
    config.bots = (uint32_t)count;
    rotation_set_pending(room, &config);
    return true;
}

static bool admin_bot_level(AdminCommand *command)
{
    Room *room = admin_command_room(command);
    if (!room)
        return false;
    RoomConfig config = room->rotation.latest;
    if (!bot_level_parse(admin_command_text(command, "level"), &config.bot_level, &command->error))
        return false;
    rotation_set_pending(room, &config);
    return true;
}

static bool admin_cup(AdminCommand *command)
{
    const char *kind = admin_command_text(command, "kind");
    const bool knockout = strcmp(kind, "knockout") == 0;
    if (!knockout && strcmp(kind, "points") != 0)
        return error_set(&command->error, "a cup is \"points\" or \"knockout\", not \"%s\"", kind);
    Room *room = admin_command_room(command);
    if (!room)
        return false;
    RoomConfig config = room->rotation.latest;
    if (!config.heats || config.teams)
        return error_set(&command->error, "the room \"%s\" is no race room", room->name);
    config.knockout = knockout;
    rotation_set_pending(room, &config);
    return true;
}

const AdminCommandDef core_commands[] = {
    {"status", admin_status, .only_reads = true, .role = STAFF_ADMIN},
    {"players", admin_players, .only_reads = true, .role = STAFF_REFEREE},
    {"kick", admin_kick, .needs = "player", .takes = {"reason"}, .role = STAFF_REFEREE},
    {"mute", admin_mute, .needs = "player", .takes = {"seconds"}, .role = STAFF_MODERATOR},
    {"unmute", admin_unmute, .needs = "player", .role = STAFF_MODERATOR},
    {"mutes", admin_mutes, .only_reads = true, .role = STAFF_MODERATOR},
    {"role", admin_role, .needs = "player", .takes = {"role"}, .role = STAFF_ADMIN},
    {"roles", admin_roles, .only_reads = true, .role = STAFF_REFEREE},
    {"log", admin_log, .takes = {"count"}, .only_reads = true, .role = STAFF_MODERATOR},
    {"say", admin_say, .needs = "text", .role = STAFF_REFEREE},
    {"next", admin_next, .takes = {"course", "room"}, .role = STAFF_REFEREE},
    {"start", admin_start, .takes = {"room"}, .role = STAFF_REFEREE},
    {"end-heat", admin_end_heat, .takes = {"room"}, .role = STAFF_REFEREE},
    {"restart-heat", admin_restart_heat, .takes = {"room"}, .role = STAFF_REFEREE},
    {"pause", admin_pause, .takes = {"room"}, .role = STAFF_REFEREE},
    {"resume", admin_resume, .takes = {"room"}, .role = STAFF_REFEREE},
    {"new-cup", admin_new_cup, .takes = {"room"}, .role = STAFF_REFEREE},
    {"move", admin_move, .needs = "player", .takes = {"room", "as"}, .role = STAFF_REFEREE},
    {"standings", admin_standings, .takes = {"room"}, .role = STAFF_REFEREE, .only_reads = true},
    {"remove-time", admin_remove_time, .needs = "player", .takes = {"room"}, .role = STAFF_REFEREE},
    {"bots", admin_bots, .needs = "count", .takes = {"room"}, .role = STAFF_REFEREE},
    {"bot-level", admin_bot_level, .needs = "level", .takes = {"room"}, .role = STAFF_REFEREE},
    {"cup", admin_cup, .needs = "kind", .takes = {"room"}, .role = STAFF_REFEREE},
    {0},
};
