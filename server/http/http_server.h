/* The HTTP server, with a thread for each connection: the site, and the way in for WebSocket. */
#pragma once

#include "server/monitor/metrics.h"

typedef struct HttpServer HttpServer;

/* Listens on the server's `settings.http`, and logs where. */
HttpServer *http_server_create(const Server *server, Error *error);
/* Accepts NULL. */
void http_server_destroy(HttpServer *http);

/* The address that it is bound to. NULL gives port 0. */
Address http_server_listener(const HttpServer *http);

/* Gives the pages a fresh copy of the server's state. /healthz fails once the last is some seconds
 * old, unless it was `sleeping`: so publish before the loop sleeps, and again as it wakes.
 * It waits for no HTTP client. Accepts NULL. */
void http_server_publish(HttpServer *http, const Server *server, const Metrics *metrics,
                         bool sleeping);

/* Call it after anything that may change who can join: a reload, or an admin command. It costs
 * little if nothing has changed. Accepts NULL. */
void http_server_update_admission(HttpServer *http, const Server *server);

/* Reads the value of --http. */
bool http_server_address(const char *text, Address *address, Error *error);
