/* Who may play in a room, and who may watch it. */
#pragma once

#include "server/clients/server_state.h"

/* Whether everybody whom the server admits may watch the room. The server's own password is a
 * separate matter. */
bool room_access_anybody_may_watch(const Server *server, const Room *room);

/* Whether the server or any of its rooms has a password. */
bool room_access_has_passwords(const Server *server);
/* Checks a Join's proof against each of those passwords, and notes in the client the one that it
 * proves. Fails if there is none. */
bool room_access_take_proof(const Server *server, Client *client, const Join *join);

typedef enum {
    ACCESS_GRANTED,
    ACCESS_NEEDS_PASSWORD, /* another password would let the client in */
    ACCESS_REFUSED,
} RoomAccess;

/* For a client whose Join has been checked. Unless access is granted, `error` says why. */
RoomAccess room_access_judge(const Server *server, const Client *client, const Room *room,
                             bool spectator, Error *error);
/* The room for a client that names none: the one whose password it gave, or else the first that it
 * may enter and its game can play. Failing those, it is one that will refuse the client. */
Room *room_access_usual_room(const Server *server, const Client *client, bool spectator);
