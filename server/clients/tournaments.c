#include "server/clients/tournaments.h"

#include "server/clients/room_access.h"
#include "server/clients/room_switch.h"
#include "server/room/advancement.h"
#include "server/room/playable.h"
#include "server/room/qualifying.h"
#include "server/room/saved_cup.h"

#include <string.h>

/* A tournament's cup goes by its room's name, so that any server on the store can take it up. An
 * ordinary room has namesakes on other servers, so its cup is for this server alone. */
static void resume_cup(const Server *server, Room *room)
{
    const ServerSettings *settings = &server->settings;
    char key[SAVED_CUP_KEY_SIZE], own[KEY_TEXT_SIZE];
    if (room->rotation.active.tournament) {
        saved_cup_resume(room, room->name);
    } else if (settings->resume_cups && settings->port != 0) {
        text_format(key, sizeof key, "%s:%u/%s", key_text(own, server->identity.key),
                    settings->port, room->name);
        saved_cup_resume(room, key);
    }
}

static void move_qualifiers(Server *server, Room *room)
{
    Error error;
    Room *next =
        room_manager_find(&server->room_manager, room->rotation.latest.rules.advance_to, &error);
    room->advancement.moves_due = false;
    for (uint16_t i = 0; next && i < server->client_count; i++) {
        Client *client = &server->clients[i];
        const Member *member = client->view ? client->view->member : NULL;
        if (member && member->room == room && member->kind == MEMBER_PLAYER &&
            advancement_has_qualified(server->records, room->name, member->keys.key) &&
            playable_check_room(next, member->protocol, &error) &&
            room_access_judge(server, client, next, false, &error) == ACCESS_GRANTED)
            room_switch_move(server, client, next, false, &error);
    }
}

void tournaments_update(Server *server)
{
    for (size_t i = 0; i < server->room_manager.room_count; i++) {
        Room *room = server->room_manager.rooms[i];
        room->date = server->date;
        if (!room->saved_cup.key[0] ||
            (room->rotation.active.tournament && strcmp(room->saved_cup.key, room->name) != 0))
            resume_cup(server, room);
        qualifying_update(room);
        /* The room hears who they are before they go. */
        if (room->advancement.moves_due && room->rotation.latest.rules.advance > 0 &&
            room->notice_count == 0 && room_is_between_heats(room))
            move_qualifiers(server, room);
        advancement_update(room);
        if (room->saved_cup.key[0])
            saved_cup_update(room);
    }
}
