/* The read-only HTTP server, with a thread for each connection. */
#pragma once

#include "server/metrics.h"

typedef struct Web Web;

/* Listens on the server's `settings.http`, and logs where. */
Web *web_create(const Server *server, Error *error);
/* Accepts NULL. */
void web_destroy(Web *web);

/* Gives the pages a fresh copy of the server's state. /healthz fails once the last is some seconds
 * old, unless it was `resting`: so publish before the loop sleeps, and again as it wakes.
 * It waits for no HTTP client. Accepts NULL. */
void web_publish(Web *web, const Server *server, const Metrics *metrics, bool resting);

/* Reads the value of --http. */
bool web_address(const char *text, Address *address, Error *error);
