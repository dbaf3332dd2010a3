#include "server/admin/lookup.h"

#include "server/clients/client_state.h"
#include "server/clients/staff.h"

#include <string.h>

static bool is_id(const char *who, uint32_t id)
{
    char text[16];
    text_format(text, sizeof text, "%u", id);
    return strcmp(who, text) == 0;
}

/* An id comes before a name, so that nobody can hide behind another's number. */
Client *lookup_client(Server *server, const char *who, Error *error)
{
    Client *named = NULL;
    size_t namesakes = 0;
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (!client->view)
            continue;
        if (is_id(who, client->id))
            return client;
        if (strcmp(who, client->view->member->info.name) == 0) {
            named = client;
            namesakes++;
        }
    }
    if (namesakes == 1)
        return named;
    error_set_code(error, namesakes ? ERROR_OTHER : ERROR_NOT_FOUND,
                   "%s is called \"%s\": give an id from \"players\"",
                   namesakes ? "more than one player" : "nobody here", who);
    return NULL;
}

Client *admin_find_player(AdminCommand *command, const char *who)
{
    Client *client = lookup_client(command->server, who, &command->error);
    if (client)
        text_copy(command->subject, sizeof command->subject, client->view->member->info.name);
    return client;
}

/* `age` 0 is the latest. Those that are unused have the id 0. */
static const Person *departure(const Server *server, uint32_t age)
{
    return &server->departures[(server->departure_count - 1 - age) % DEPARTURES_KEPT];
}

static Person person_of_key(const Server *server, PublicKey key)
{
    for (uint16_t i = 0; i < server->client_count; i++)
        if (server->clients[i].view && key_equal(server->clients[i].join.player.key, key))
            return client_person(&server->clients[i]);
    for (uint32_t age = 0; age < DEPARTURES_KEPT; age++)
        if (departure(server, age)->id != 0 && key_equal(departure(server, age)->key, key))
            return *departure(server, age);
    return (Person){.key = key};
}

static bool find_departed_id(const Server *server, const char *who, Person *person)
{
    for (uint32_t age = 0; age < DEPARTURES_KEPT; age++)
        if (departure(server, age)->id != 0 && is_id(who, departure(server, age)->id)) {
            *person = *departure(server, age);
            return true;
        }
    return false;
}

/* A spectator may use another's name, so a name that two keys have had settles nothing. */
static bool find_absent(const Server *server, const char *name, Person *person, Error *error)
{
    PublicKey owner;
    bool found = records_name_owner(server->records, name, &owner);
    if (found)
        *person = person_of_key(server, owner);
    for (uint32_t age = 0; age < DEPARTURES_KEPT; age++) {
        const Person *gone = departure(server, age);
        char keys[2][KEY_TEXT_SIZE];
        if (gone->id == 0 || strcmp(gone->name, name) != 0)
            continue;
        if (found && !key_equal(gone->key, person->key))
            return error_set(error, "more than one key has been called \"%s\": give %s or %s", name,
                             key_text(keys[0], person->key), key_text(keys[1], gone->key));
        if (!found)
            *person = *gone;
        found = true;
    }
    if (!found)
        return error_set_code(error, ERROR_NOT_FOUND,
                              "nobody here is called \"%s\", nor has left lately or holds a record "
                              "under that name: give an id from \"players\", or a key",
                              name);
    text_copy(person->name, sizeof person->name, name);
    return true;
}

static bool find_person(Server *server, const char *who, Person *person, Error *error)
{
    PublicKey key;
    if (key_parse(&key, who)) {
        *person = person_of_key(server, key);
        return true;
    }
    if (find_departed_id(server, who, person))
        return true;
    const Client *client = lookup_client(server, who, error);
    if (client)
        *person = client_person(client);
    return client || (error->code == ERROR_NOT_FOUND && find_absent(server, who, person, error));
}

bool admin_find_person(AdminCommand *command, const char *who, Person *person)
{
    if (!find_person(command->server, who, person, &command->error))
        return false;
    text_copy(command->subject, sizeof command->subject, person->name);
    return true;
}

bool admin_check_outranks(AdminCommand *command, PublicKey key)
{
    const StaffRole role = staff_role_of(command->server, key);
    return command->actor.is_host || role < command->actor.role ||
           error_set(&command->error, "their role, %s, is not below yours", staff_role_names[role]);
}

Room *admin_command_room(AdminCommand *command)
{
    return room_manager_find(&command->server->room_manager, admin_command_text(command, "room"),
                             &command->error);
}
