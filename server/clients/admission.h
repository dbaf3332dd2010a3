/* Admission: the server's side of the handshake, and the checks that a client must pass to join. */
#pragma once

#include "server/clients/server_state.h"

RejectReason admission_on_hello(Server *server, Client *client, const Message *message);
RejectReason admission_on_fallback(Server *server, Client *client, const Message *message);
RejectReason admission_on_parent(Server *server, Client *client, const Message *message);
RejectReason admission_on_join(Server *server, Client *client, const Message *message);

/* Admits or refuses a client in CLIENT_JOINING, or leaves it waiting to be tried again. */
RejectReason admission_try_join(Server *server, Client *client);
