#include "server/admin/command.h"
#include "server/clients/admission.h"
#include "server/clients/ban_files.h"
#include "server/clients/chat.h"
#include "server/clients/client_state.h"

#include <string.h>

enum { USUAL_MUTE_SECONDS = 3600 };

bool admin_players(AdminCommand *admin_command)
{
    admin_command->result = json_array();
    for (uint16_t i = 0; i < admin_command->server->client_count; i++) {
        const Client *client = &admin_command->server->clients[i];
        if (!client->view)
            continue;
        const Member *member = client->view->member;
        char key[KEY_TEXT_SIZE];
        char address[KEY_TEXT_SIZE];
        json_array_append_new(admin_command->result,
                              json_pack("{sI ss ss sb sb sb ss ss}", "id", (json_int_t)client->id,
                                        "name", member->info.name, "room", member->room->name,
                                        "spectator", member->kind == MEMBER_SPECTATOR, "bot",
                                        member->info.bot, "muted",
                                        chat_muted_for(admin_command->server, member->keys.key) > 0,
                                        "address", address_host_text(address, client->address),
                                        "key", key_text(key, member->keys.key)));
    }
    return true;
}

/* An id comes before a name, so that nobody can hide behind another's number. */
static Client *find_player(AdminCommand *admin_command, const char *who)
{
    Client *named = NULL;
    size_t namesakes = 0;
    for (uint16_t i = 0; i < admin_command->server->client_count; i++) {
        Client *client = &admin_command->server->clients[i];
        if (!client->view)
            continue;
        char id[16];
        text_format(id, sizeof id, "%u", client->id);
        if (strcmp(who, id) == 0)
            return client;
        if (strcmp(who, client->view->member->info.name) == 0) {
            named = client;
            namesakes++;
        }
    }
    if (namesakes == 1)
        return named;
    error_set(&admin_command->error, "%s is called \"%s\": give an id from \"players\"",
              namesakes ? "more than one player" : "nobody here", who);
    return NULL;
}

bool admin_kick(AdminCommand *admin_command)
{
    Client *client = find_player(admin_command, admin_command_text(admin_command, "player"));
    if (!client)
        return false;
    const char *reason = admin_command_text(admin_command, "reason");
    char notice[REASON_SIZE];
    text_format(notice, sizeof notice, "the host removed you%s%s", *reason ? ": " : "", reason);
    client_disconnect(admin_command->server, client, DISCONNECT_KICKED, notice);
    return true;
}

static bool mute_for(AdminCommand *admin_command, double seconds)
{
    const Client *client = find_player(admin_command, admin_command_text(admin_command, "player"));
    if (client)
        chat_mute(admin_command->server, client->view->member->keys.key, seconds);
    return client != NULL;
}

bool admin_mute(AdminCommand *admin_command)
{
    const json_t *seconds = json_object_get(admin_command->request, "seconds");
    return mute_for(admin_command, seconds ? json_number_value(seconds) : USUAL_MUTE_SECONDS);
}

bool admin_unmute(AdminCommand *admin_command)
{
    return mute_for(admin_command, 0);
}

static bool save_ban(AdminCommand *admin_command)
{
    return ban_save(&admin_command->ban, admin_command->server->data, &admin_command->error);
}

static bool enforce_ban(AdminCommand *admin_command)
{
    Server *server = admin_command->server;
    bans_put(&server->bans, &admin_command->ban);
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (client->view)
            client_check_ban(server, client, client->view->member->keys.key);
    }
    admin_command->result = ban_json(&admin_command->ban);
    return true;
}

bool admin_ban(AdminCommand *admin_command)
{
    Ban *ban = &admin_command->ban;
    const char *target = admin_command_text(admin_command, "target");
    const bool by_address = json_is_true(json_object_get(admin_command->request, "by_address"));
    if (!ban_target_parse(ban->target, target)) {
        const Client *client = find_player(admin_command, target);
        if (!client)
            return false;
        if (by_address)
            ban_target_of_address(ban->target, client->address);
        else
            key_text(ban->target, client->view->member->keys.key);
    } else if (by_address && !strpbrk(ban->target, ".:")) {
        return error_set(&admin_command->error,
                         "a key has no address: give the player's id or name");
    }
    const json_t *seconds = json_object_get(admin_command->request, "seconds");
    ban->expires = seconds ? admin_command->server->date + json_integer_value(seconds) : 0;
    text_copy(ban->reason, sizeof ban->reason, admin_command_text(admin_command, "reason"));
    admin_command->work = save_ban;
    admin_command->then = enforce_ban;
    return true;
}

static bool erase_ban(AdminCommand *admin_command)
{
    return ban_erase(&admin_command->ban, admin_command->server->data, &admin_command->error);
}

static bool lift_ban(AdminCommand *admin_command)
{
    bans_drop(&admin_command->server->bans, admin_command->ban.target);
    return true;
}

bool admin_unban(AdminCommand *admin_command)
{
    const char *target = admin_command_text(admin_command, "target");
    if (!ban_target_parse(admin_command->ban.target, target) ||
        !bans_find(&admin_command->server->bans, admin_command->ban.target,
                   admin_command->server->date))
        return error_set(&admin_command->error,
                         "\"%s\" is not banned: give a key or address from \"bans\"", target);
    admin_command->work = erase_ban;
    admin_command->then = lift_ban;
    return true;
}

bool admin_bans(AdminCommand *admin_command)
{
    const Bans *bans = &admin_command->server->bans;
    admin_command->result = json_array();
    for (const Ban *ban = bans->by_target; ban; ban = ban->hh.next)
        if (ban_holds(ban, admin_command->server->date))
            json_array_append_new(admin_command->result, ban_json(ban));
    return true;
}
