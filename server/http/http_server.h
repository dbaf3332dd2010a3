/* The HTTP server, with a thread for each connection: the site, and the way in for WebSocket. */
#pragma once

#include "server/monitor/metrics.h"

typedef struct HttpServer HttpServer;

/* Listens on the server's `settings.http`, and logs where. */
HttpServer *http_server_create(Server *server, Error *error);
/* Accepts NULL. */
void http_server_destroy(HttpServer *http);

/* As live_set_waker and live_is_idle, for the broadcasts. Both accept NULL for `http`. */
void http_server_set_waker(HttpServer *http, void (*wake)(void *context), void *context);
bool http_server_is_idle(const HttpServer *http);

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
