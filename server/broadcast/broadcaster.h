/* Decides which of a server's rooms are on air, records them, and keeps their segments until they
 * can be put in the archive. It belongs to the tick thread. */
#pragma once

#include "server/broadcast/archive.h"
#include "server/clients/server_state.h"

typedef struct Broadcaster Broadcaster;

Broadcaster *broadcaster_create(const Server *server);
void broadcaster_destroy(Broadcaster *broadcaster);

/* After each of the server's ticks. */
void broadcaster_update(Broadcaster *broadcaster);

/* Whether broadcaster_deliver would change the archive. */
bool broadcaster_has_news(const Broadcaster *broadcaster);
/* A segment's delay counts from `now`. */
void broadcaster_deliver(Broadcaster *broadcaster, Archive *archive, double now);

/* Whether all that players did has been delivered, so that the server may stop ticking. */
bool broadcaster_is_idle(const Broadcaster *broadcaster);
