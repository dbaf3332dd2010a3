/* Keeps a server's item in the store's list of servers, and the server's copy of the other items.
 * An item expires unless it is renewed, so a server that dies drops out of the list. */
#pragma once

#include "server/server.h"
#include "server/sharing/invitation.h"

/* All zero is ready to use. */
typedef struct {
    ListedServer written;      /* as the store last got it; its address is empty before that */
    double written_at;         /* on the clock of Server.now */
    char host[HOST_TEXT_SIZE]; /* where the game listens, as other machines would name it */
    uint64_t version;          /* of the entries that the siblings were read from */
    int64_t read_at;           /* and the date of that */
} Directory;

/* Call it at every tick. It never waits. */
void directory_update(Directory *directory, Server *server, const Invitation *invitation);
/* How often even a sleeping server must wake and update. */
double directory_renewal_seconds(const Server *server);
/* Takes the server off the list. */
void directory_leave(Directory *directory, Server *server);
