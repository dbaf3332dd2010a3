/* The connection error screen. It shows the reason, prints it to stderr, and offers to retry,
 * asking for a password or another name if the server wants one, and letting the player correct an
 * address that they typed. */
#pragma once

#include "client/app/app.h"
#include "client/app/screens/join_request.h"

Screen *connect_error_screen(App *app, const JoinRequest *join_request, DisconnectCause cause,
                             const Error *reason);
