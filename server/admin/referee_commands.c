#include "server/admin/referee_commands.h"

#include "server/admin/lookup.h"
#include "server/clients/room_switch.h"
#include "server/room/advancement.h"
#include "server/room/heat.h"
#include "server/room/playable.h"
#include "server/room/qualifying.h"
#include "server/room/rotation.h"

#include <stdlib.h>
#include <string.h>

bool admin_pause(AdminCommand *command)
{
    Room *room = admin_command_room(command);
    return room && heat_set_paused(room, true, &command->error);
}

bool admin_resume(AdminCommand *command)
{
    Room *room = admin_command_room(command);
    return room && heat_set_paused(room, false, &command->error);
}

bool admin_restart_heat(AdminCommand *command)
{
    Room *room = admin_command_room(command);
    if (!room || !heat_call_off(room, &command->error))
        return false;
    room_notify(room, NULL, "A referee has called this heat off. It will be run again.");
    return true;
}

bool admin_new_cup(AdminCommand *command)
{
    Room *room = admin_command_room(command);
    if (!room)
        return false;
    if (room->heat.phase != PHASE_WARMUP)
        return error_set(&command->error, "the room \"%s\" is not in a warm-up", room->name);
    cup_reset(room);
    rotation_resume_at(room, 0);
    room_notify(room, NULL, "A referee has begun a new cup.");
    return true;
}

static bool read_role(AdminCommand *command, bool *spectator)
{
    const char *role = admin_command_text(command, "as");
    if (*role && strcmp(role, "player") != 0 && strcmp(role, "spectator") != 0)
        return error_set(&command->error,
                         "move somebody as \"player\" or \"spectator\", not \"%s\": "
                         "the room goes after --room",
                         role);
    if (*role)
        *spectator = strcmp(role, "spectator") == 0;
    return true;
}

bool admin_move(AdminCommand *command)
{
    Server *server = command->server;
    Error *error = &command->error;
    Client *client = admin_find_player(command, admin_command_text(command, "player"));
    if (!client)
        return false;
    const Member *member = client->view->member;
    Room *from = member->room;
    Room *room = *admin_command_text(command, "room") ? admin_command_room(command) : from;
    bool spectator = member->kind == MEMBER_SPECTATOR;
    if (!room || !read_role(command, &spectator) ||
        !playable_check_room(room, member->protocol, error) ||
        !records_check_name(server->records, member->info.name, member->keys, spectator, error))
        return false;
    if (room == from && spectator == (member->kind == MEMBER_SPECTATOR))
        return error_set(error, "%s is there already", member->info.name);
    const PublicKey key = member->keys.key;
    if (!room_switch_move(server, client, room, spectator, error))
        return false;
    advancement_withdraw(from, key);
    if (!spectator && room->rotation.latest.tournament)
        advancement_invite(room, key);
    room_notify(room, client->view->member, "A referee has moved you here.");
    return true;
}

static void list_board(const Qualifying *board, json_t *rows)
{
    for (size_t i = 0; i < board->count; i++) {
        const QualifyingTime *time = &board->times[i];
        char key[KEY_TEXT_SIZE];
        json_array_append_new(rows, json_pack("{sI ss sb sI ss}", "place", (json_int_t)i + 1,
                                              "name", time->name, "bot", time->bot, "time_ms",
                                              (json_int_t)time->time_ms, "key",
                                              key_text(key, time->key)));
    }
}

static void list_cup(const Room *room, json_t *rows)
{
    Member **order = allocate(room->capacity, sizeof(Member *));
    const uint16_t count = cup_order(room, order);
    for (uint16_t i = 0; i < count; i++) {
        const Member *member = order[i];
        char key[KEY_TEXT_SIZE];
        json_array_append_new(rows, json_pack("{si ss sb si sb ss}", "place", member->cup.place,
                                              "name", member->info.name, "bot", member->info.bot,
                                              "points", member->points, "here", !member->departed,
                                              "key", key_text(key, member->keys.key)));
    }
    free(order);
}

bool admin_standings(AdminCommand *command)
{
    const Room *room = admin_command_room(command);
    if (!room)
        return false;
    command->result = json_array();
    if (room->qualifying.state != QUALIFYING_NONE)
        list_board(&room->qualifying, command->result);
    else
        list_cup(room, command->result);
    return true;
}

bool admin_remove_time(AdminCommand *command)
{
    Room *room = admin_command_room(command);
    return room && qualifying_remove(room, admin_command_text(command, "player"), &command->error);
}
