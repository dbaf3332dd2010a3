#include "server/admin/lookup.h"

#include <string.h>

/* An id comes before a name, so that nobody can hide behind another's number. */
Client *admin_find_player(AdminCommand *command, const char *who)
{
    Client *named = NULL;
    size_t namesakes = 0;
    for (uint16_t i = 0; i < command->server->client_count; i++) {
        Client *client = &command->server->clients[i];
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
    error_set(&command->error, "%s is called \"%s\": give an id from \"players\"",
              namesakes ? "more than one player" : "nobody here", who);
    return NULL;
}

Room *admin_command_room(AdminCommand *command)
{
    return room_manager_find(&command->server->room_manager, admin_command_text(command, "room"),
                             &command->error);
}
