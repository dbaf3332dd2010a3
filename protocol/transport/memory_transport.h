/* An in-memory transport, for a server and its clients in one thread of one process. Packets arrive
 * at the other end's next poll, and every peer has the loopback address. */
#pragma once

#include "protocol/transport/transport.h"

Transport *memory_transport_listen(uint16_t peers);

/* Opens connections to `listener`, which must still exist whenever one is opened. After that,
 * either end may be destroyed first. */
TransportOpener memory_transport_opener(Transport *listener);
