/* /ws: upgrades an HTTP connection, and hands it to the server's WebSocket transport. After that it
 * has no thread, and does not count among the HTTP server's connections. */
#pragma once

#include "server/clients/server_state.h"
#include "server/http/websocket_policy.h"

#include <microhttpd.h>

typedef struct WebSocketUpgrader WebSocketUpgrader;

/* The server's `websocket` transport outlives it. */
WebSocketUpgrader *websocket_upgrader_create(const Server *server);
void websocket_upgrader_destroy(WebSocketUpgrader *upgrader);

/* On the tick thread: takes up any change to the settings, or to where the server listens. */
void websocket_upgrader_update(WebSocketUpgrader *upgrader, const Server *server);

/* The rest are for the HTTP server's threads. */

/* Of whoever sent this request, for any page. */
VisitorRights websocket_upgrader_rights(WebSocketUpgrader *upgrader,
                                        struct MHD_Connection *connection);
/* Answers a request for /ws: with the upgrade, or with a refusal in plain text. */
enum MHD_Result websocket_upgrader_serve(WebSocketUpgrader *upgrader,
                                         struct MHD_Connection *connection, const char *method,
                                         const char *version);
