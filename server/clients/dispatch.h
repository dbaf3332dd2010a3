/* Message dispatch: from a client's packet to the handler of its message. */
#pragma once

#include "server/clients/server_state.h"

/* Checks the client's message rate, decrypts and decodes the packet, and handles the message. */
RejectReason dispatch_packet(Server *server, Client *client, const TransportEvent *event);
