/* The site: answers libmicrohttpd's requests from a copy of the server's state, the record store
 * and the web root. */
#pragma once

#include "server/http/live.h"
#include "server/http/websocket_policy.h"
#include "server/monitor/metrics.h"

#include <microhttpd.h>

typedef struct Site Site;

Site *site_create(const Server *server, Live *live, Error *error);
/* Accepts NULL. No request may be under way. */
void site_destroy(Site *site);

/* For the tick thread, as http_server_publish describes. */
void site_publish(Site *site, const Server *server, const Metrics *metrics, bool sleeping);

/* Queues the reply. Any thread may call it, and it may wait for the disk. No page invites a visitor
 * to play or watch who may not join. */
enum MHD_Result site_serve(Site *site, struct MHD_Connection *connection, const char *method,
                           const char *path, VisitorRights rights);
