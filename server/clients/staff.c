#include "server/clients/staff.h"

#include <string.h>

static const char kind[] = "role";

StaffRole staff_configured_role(const Server *server, PublicKey key)
{
    for (StaffRole role = STAFF_ADMIN; role > STAFF_NONE; role--)
        for (int i = 0; i < server->settings.staff[role].count; i++) {
            PublicKey listed;
            if (key_parse(&listed, server->settings.staff[role].items[i]) && key_equal(listed, key))
                return role;
        }
    return STAFF_NONE;
}

static StaffRole role_in(const json_t *entry)
{
    const char *name = json_text_in(entry, "role");
    for (StaffRole role = STAFF_REFEREE; role < STAFF_COUNT; role++)
        if (strcmp(name, staff_role_names[role]) == 0)
            return role;
    return STAFF_NONE;
}

StaffRole staff_role_of(const Server *server, PublicKey key)
{
    char text[KEY_TEXT_SIZE];
    const StaffRole configured = staff_configured_role(server, key);
    const StaffRole stored = role_in(shared_entries_get(records_entries(server->records), kind,
                                                        key_text(text, key), server->date));
    return stored > configured ? stored : configured;
}

void staff_give_role(Server *server, PublicKey key, const char *name, StaffRole role)
{
    SharedEntries *entries = records_entries(server->records);
    char text[KEY_TEXT_SIZE];
    if (role == STAFF_NONE)
        shared_entries_remove(entries, kind, key_text(text, key));
    else
        shared_entries_put(entries, kind, key_text(text, key),
                           json_pack("{ss ss}", "role", staff_role_names[role], "name", name), 0);
}

static void add_row(json_t *rows, const char *name, StaffRole role, const char *from,
                    const char *key)
{
    json_array_append_new(rows, json_pack("{ss ss ss ss}", "name", name, "role",
                                          staff_role_names[role], "from", from, "key", key));
}

static void add_stored(void *rows, const char *key, const json_t *entry)
{
    add_row(rows, json_text_in(entry, "name"), role_in(entry), "store", key);
}

json_t *staff_json(const Server *server)
{
    json_t *rows = json_array();
    for (StaffRole role = STAFF_ADMIN; role > STAFF_NONE; role--)
        for (int i = 0; i < server->settings.staff[role].count; i++)
            add_row(rows, "", role, "configuration", server->settings.staff[role].items[i]);
    shared_entries_each(records_entries(server->records), kind, server->date, add_stored, rows);
    return rows;
}
