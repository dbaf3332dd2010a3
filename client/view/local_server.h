/* The hawser-server that lies beside this program, run on loopback with a few bots. It ends when
 * its input closes, so it cannot outlive this process. */
#pragma once

#include "shared/base/error.h"

typedef struct LocalServer LocalServer;

/* Does not wait: a failure to start comes from local_server_poll. `course` may be NULL. */
LocalServer *local_server_create(const char *course);
/* Ends it, and waits for that. Accepts NULL. */
void local_server_destroy(LocalServer *server);

/* Call it often: the server waits while its log is unread. Fails once the server has ended. */
bool local_server_poll(LocalServer *server, Error *error);
/* ADDR:PORT, or NULL until it is listening. */
const char *local_server_address(const LocalServer *server);
