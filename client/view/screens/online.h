/* Playing or watching in a server's room. */
#pragma once

#include "client/net/session.h"
#include "client/view/app.h"
#include "client/view/local_server.h"

typedef struct {
    SessionConfig session; /* the screen supplies the input */
    const char *follow;    /* whom to watch; NULL: the leader */
} Visit;

/* Takes over `server`, which is NULL for somebody else's. Where the session cannot even start, the
 * screen returned is the one that says why. */
Screen *online_screen(App *app, const Visit *visit, LocalServer *server, double now);
