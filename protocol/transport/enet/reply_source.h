/* Source address selection. A host that listens on every address must reply from the one that a
 * datagram was sent to. The kernel would choose by route, and the sender's firewall would then
 * drop the reply. */
#pragma once

#include <enet/enet.h>
#include <stdint.h>

/* Addresses are this machine's, in network byte order. 0 leaves the choice to the kernel. */
typedef struct {
    ENetHost *host;
    uint32_t asked;    /* the address that the last datagram read was sent to */
    uint32_t *by_peer; /* one for each of the host's slots */
} ReplySources;

/* Call it whenever the host's socket has been bound. */
void reply_sources_listen(ReplySources *sources);
/* Says whose socket this thread's ENet calls are about to use. Accepts NULL. */
void reply_sources_select(ReplySources *sources);
/* Call it before ENet handles a connect: the slot that it takes will reply from `asked`. */
void reply_sources_expect_peer(ReplySources *sources);
