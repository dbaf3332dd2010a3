/* Says why a visit cannot go on, here and on stderr, and offers to try again: with a password or
 * another name, if that is what the server wants. */
#pragma once

#include "client/app/app.h"
#include "client/app/screens/join_request.h"

Screen *connect_error_screen(App *app, const JoinRequest *join_request, DisconnectCause cause,
                             const Error *reason);
