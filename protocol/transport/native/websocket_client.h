/* The native client's WebSocket transport, without TLS. Until the server accepts or refuses the
 * upgrade, it tries each address in turn, again and again. */
#pragma once

#include "protocol/transport/dialer.h"
#include "protocol/transport/server_query.h"
#include "protocol/transport/websocket_url.h"

/* `addresses` has at least one. */
Transport *websocket_client_connect(const WebSocketUrl *url, const AddressList *addresses,
                                    Error *error);

/* In the rest, `base` must have come from websocket_client_connect. */

/* Asks the server what it is, once it is connected. Keep polling for the answer. */
void websocket_client_query(Transport *base, double now);
/* NULL until the answer has come. */
const ServerListing *websocket_client_listing(const Transport *base);
