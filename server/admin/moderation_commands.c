#include "server/admin/moderation_commands.h"

#include "server/admin/lookup.h"
#include "server/clients/acts.h"
#include "server/clients/chat.h"
#include "server/clients/mutes.h"
#include "server/clients/staff.h"
#include "shared/base/suggest.h"

enum { DEFAULT_MUTE_SECONDS = 3600, DEFAULT_ACTS = 100, STORE_PATIENCE_SECONDS = 5 };

bool admin_await_store(AdminCommand *command)
{
    const Server *server = command->server;
    if (shared_entries_are_saved(records_entries(server->records)))
        return true;
    if (server->date < command->date + STORE_PATIENCE_SECONDS) {
        command->then = admin_await_store;
        return true;
    }
    if (!command->result)
        command->result = json_object();
    json_object_set_new(command->result, "saved", json_false());
    return true;
}

static bool find_below(AdminCommand *command, Person *person)
{
    return admin_find_person(command, admin_command_text(command, "player"), person) &&
           admin_check_outranks(command, person->key);
}

static bool mute_for(AdminCommand *command, int64_t seconds)
{
    Person person;
    if (!find_below(command, &person))
        return false;
    if (seconds > 0 || mutes_seconds_left(command->server, person.key) > 0) {
        mutes_put_everywhere(command->server, &person, seconds, command->actor.name);
        chat_tell_mute(command->server, person.key, (double)seconds);
    }
    command->then = admin_await_store;
    return true;
}

bool admin_mute(AdminCommand *command)
{
    const json_t *seconds = json_object_get(command->request, "seconds");
    return mute_for(command, seconds ? json_integer_value(seconds) : DEFAULT_MUTE_SECONDS);
}

bool admin_unmute(AdminCommand *command)
{
    return mute_for(command, 0);
}

bool admin_mutes(AdminCommand *command)
{
    command->result = mutes_json(command->server);
    return true;
}

bool admin_role(AdminCommand *command)
{
    Server *server = command->server;
    const char *name = admin_command_text(command, "role");
    size_t index = 0;
    Person person;
    if (!*name)
        return error_set(&command->error, "give a role: referee, moderator, admin or none");
    if (!suggest_find(name, staff_role_names, STAFF_COUNT, "role", &index, &command->error) ||
        !find_below(command, &person))
        return false;
    const StaffRole role = (StaffRole)index;
    const StaffRole configured = staff_configured_role(server, person.key);
    if (role < configured)
        return error_set(&command->error, "the configuration names that key as %s: remove it there",
                         staff_role_names[configured]);
    staff_give_role(server, person.key, person.name, role);
    for (uint16_t i = 0; i < server->client_count; i++)
        if (server->clients[i].view && key_equal(server->clients[i].join.player.key, person.key))
            chat_tell_role(&server->clients[i], role);
    char key[KEY_TEXT_SIZE];
    command->result = json_pack("{ss ss ss}", "name", person.name, "role", staff_role_names[role],
                                "key", key_text(key, person.key));
    command->then = admin_await_store;
    return true;
}

bool admin_roles(AdminCommand *command)
{
    command->result = staff_json(command->server);
    return true;
}

bool admin_log(AdminCommand *command)
{
    const json_t *count = json_object_get(command->request, "count");
    command->result =
        acts_json(command->server, count ? (size_t)json_integer_value(count) : DEFAULT_ACTS);
    return true;
}
