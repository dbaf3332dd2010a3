/* The screen for playing or spectating in a server's room. */
#pragma once

#include "client/app/app.h"
#include "client/app/screens/join_request.h"
#include "client/app/ui/host_panel.h"

/* Takes over a reference to `host_panel`, which is NULL on somebody else's server. Where the
 * session cannot even start, the screen returned is the one that says why. */
Screen *in_game_screen(App *app, const JoinRequest *join_request, HostPanel *host_panel,
                       double now);
