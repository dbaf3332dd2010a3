/* Playing or watching in a server's room. */
#pragma once

#include "client/view/app.h"
#include "client/view/local_server.h"
#include "client/view/screens/visit.h"

/* Takes over `server`, which is NULL for somebody else's. Where the session cannot even start, the
 * screen returned is the one that says why. */
Screen *online_screen(App *app, const Visit *visit, LocalServer *server, double now);
