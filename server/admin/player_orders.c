#include "server/admin/order.h"
#include "server/door.h"

#include <string.h>
#include <time.h>

enum { USUAL_MUTE_SECONDS = 3600 };

bool order_players(Order *order)
{
    order->result = json_array();
    for (uint16_t i = 0; i < order->server->client_count; i++) {
        const Client *client = &order->server->clients[i];
        if (client->state != CLIENT_JOINED)
            continue;
        const Member *member = client->member;
        char key[KEY_TEXT_SIZE];
        char address[KEY_TEXT_SIZE];
        json_array_append_new(order->result,
                              json_pack("{sI ss ss sb sb sb ss ss}", "id", (json_int_t)client->id,
                                        "name", member->badge.name, "room", member->room->name,
                                        "spectator", member->kind == MEMBER_SPECTATOR, "bot",
                                        member->badge.bot, "muted",
                                        chat_muted_for(order->server, member->key) > 0, "address",
                                        ban_target_of_address(address, client->address), "key",
                                        key_text(key, member->key)));
    }
    return true;
}

/* An id comes before a name, so that nobody can hide behind another's number. */
static Client *find_player(Order *order, const char *who)
{
    Client *named = NULL;
    size_t namesakes = 0;
    for (uint16_t i = 0; i < order->server->client_count; i++) {
        Client *client = &order->server->clients[i];
        if (client->state != CLIENT_JOINED)
            continue;
        char id[16];
        text_format(id, sizeof id, "%u", client->id);
        if (strcmp(who, id) == 0)
            return client;
        if (strcmp(who, client->member->badge.name) == 0) {
            named = client;
            namesakes++;
        }
    }
    if (namesakes == 1)
        return named;
    error_set(&order->error, "%s is called \"%s\": give an id from \"players\"",
              namesakes ? "more than one player" : "nobody here", who);
    return NULL;
}

bool order_kick(Order *order)
{
    Client *client = find_player(order, order_text(order, "player"));
    if (!client)
        return false;
    const char *reason = order_text(order, "reason");
    char notice[REASON_SIZE];
    text_format(notice, sizeof notice, "the host removed you%s%s", *reason ? ": " : "", reason);
    door_dismiss(order->server, client, FAREWELL_KICKED, notice);
    return true;
}

static bool mute_for(Order *order, double seconds)
{
    const Client *client = find_player(order, order_text(order, "player"));
    if (client)
        chat_mute(order->server, client->member->key, seconds);
    return client != NULL;
}

bool order_mute(Order *order)
{
    const json_t *seconds = json_object_get(order->request, "seconds");
    return mute_for(order, seconds ? json_number_value(seconds) : USUAL_MUTE_SECONDS);
}

bool order_unmute(Order *order)
{
    return mute_for(order, 0);
}

static bool save_ban(Order *order)
{
    return ban_save(&order->ban, order->server->data, &order->error);
}

static bool enforce_ban(Order *order)
{
    Server *server = order->server;
    bans_put(&server->bans, &order->ban);
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (client->state == CLIENT_JOINED)
            door_bar(server, client, client->member->key);
    }
    order->result = ban_json(&order->ban);
    return true;
}

bool order_ban(Order *order)
{
    Ban *ban = &order->ban;
    const char *target = order_text(order, "target");
    const bool by_address = json_is_true(json_object_get(order->request, "by_address"));
    if (!ban_target_parse(ban->target, target)) {
        const Client *client = find_player(order, target);
        if (!client)
            return false;
        if (by_address)
            ban_target_of_address(ban->target, client->address);
        else
            key_text(ban->target, client->member->key);
    } else if (by_address && !strchr(ban->target, '.')) {
        return error_set(&order->error, "a key has no address: give the player's id or name");
    }
    const json_t *seconds = json_object_get(order->request, "seconds");
    ban->expires = seconds ? time(NULL) + json_integer_value(seconds) : 0;
    text_copy(ban->reason, sizeof ban->reason, order_text(order, "reason"));
    order->work = save_ban;
    order->then = enforce_ban;
    return true;
}

static bool erase_ban(Order *order)
{
    return ban_erase(&order->ban, order->server->data, &order->error);
}

static bool lift_ban(Order *order)
{
    bans_drop(&order->server->bans, order->ban.target);
    return true;
}

bool order_unban(Order *order)
{
    const char *target = order_text(order, "target");
    if (!ban_target_parse(order->ban.target, target) ||
        !bans_find(&order->server->bans, order->ban.target, time(NULL)))
        return error_set(&order->error, "\"%s\" is not banned: give a key or address from \"bans\"",
                         target);
    order->work = erase_ban;
    order->then = lift_ban;
    return true;
}

bool order_bans(Order *order)
{
    const Bans *bans = &order->server->bans;
    order->result = json_array();
    for (size_t i = 0; i < bans->count; i++)
        if (ban_holds(&bans->items[i], time(NULL)))
            json_array_append_new(order->result, ban_json(&bans->items[i]));
    return true;
}
