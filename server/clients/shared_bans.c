#include "server/clients/shared_bans.h"

#include "server/clients/client_state.h"
#include "server/clients/staff.h"
#include "shared/store/entry_kinds.h"

static const Ban *find_ban(const Server *server, const Bans *bans, const Client *client,
                           PublicKey key)
{
    char target[KEY_TEXT_SIZE];
    const Ban *ban = bans_find(bans, key_text(target, key), server->date);
    if (!ban && !key_equal(client->handshake.parent, (PublicKey){0}))
        ban = bans_find(bans, key_text(target, client->handshake.parent), server->date);
    if (ban)
        return ban;
    ban = bans_match_address(bans, client->address, server->date);
    return ban && staff_role_of(server, key) == STAFF_NONE ? ban : NULL;
}

bool client_check_ban(Server *server, Client *client, PublicKey key)
{
    const Ban *ban = find_ban(server, &server->shared_bans, client, key);
    if (!ban)
        ban = find_ban(server, &server->bans, client, key);
    if (ban)
        client_disconnect(server, client, DISCONNECT_BANNED, ban_notice(ban, server->date).text);
    return ban != NULL;
}

static void add_ban(void *context, const char *target, const json_t *entry)
{
    Server *server = context;
    Ban ban = {.expires =
                   shared_entries_expiry(records_entries(server->records), BAN_KIND, target)};
    text_copy(ban.target, sizeof ban.target, target);
    text_copy(ban.reason, sizeof ban.reason, json_text_in(entry, "reason"));
    text_copy(ban.name, sizeof ban.name, json_text_in(entry, "name"));
    text_copy(ban.by, sizeof ban.by, json_text_in(entry, "by"));
    bans_put(&server->shared_bans, &ban);
}

void shared_bans_update(Server *server)
{
    const SharedEntries *entries = records_entries(server->records);
    const uint64_t version = shared_entries_version(entries, BAN_KIND);
    if (version == server->shared_bans_version)
        return;
    server->shared_bans_version = version;
    bans_clear(&server->shared_bans);
    shared_entries_each(entries, BAN_KIND, server->date, add_ban, server);
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (client->view)
            client_check_ban(server, client, client->view->member->keys.key);
    }
}

void shared_bans_put(Server *server, const Ban *ban)
{
    shared_entries_put(
        records_entries(server->records), BAN_KIND, ban->target,
        json_pack("{ss ss ss}", "reason", ban->reason, "name", ban->name, "by", ban->by),
        ban->expires);
    shared_bans_update(server);
}

void shared_bans_drop(Server *server, const char *target)
{
    shared_entries_remove(records_entries(server->records), BAN_KIND, target);
    shared_bans_update(server);
}
