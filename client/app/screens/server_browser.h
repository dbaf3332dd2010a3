/* Chooses a server: a typed address, a recent one, or one found on the local network. */
#pragma once

#include "client/app/app.h"
#include "client/app/screens/join_request.h"

/* The visit's address is filled in; its texts must outlive the screen. */
Screen *server_browser_screen(App *app, const JoinRequest *join_request);
