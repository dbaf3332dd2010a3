/* Rate limits, and the other limits that keep one client or one address from spoiling the server:
 * messages a second, unread backlog, clients for each address, and password guesses. */
#pragma once

#include "server/clients/server_state.h"

void password_throttle_init(PasswordThrottle *throttle);

/* If the client is over a limit, each disconnects it with an explanation, and returns why. */
RejectReason rate_limits_check_join(Server *server, Client *client, const Join *join);
RejectReason rate_limits_check_message(Server *server, Client *client);
RejectReason rate_limits_check_backlog(Server *server, Client *client);
