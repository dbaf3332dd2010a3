/* The server browser: a typed address, a site's list of servers, those found on the local network,
 * and recent ones. */
#pragma once

#include "client/app/app.h"
#include "client/app/screens/join_request.h"

/* The screen fills in the request's address. The request's strings must outlive the screen. */
Screen *server_browser_screen(App *app, const JoinRequest *join_request);
