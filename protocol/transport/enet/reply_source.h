/* Source address selection. A host that listens on every address must reply from the one that a
 * datagram was sent to. The kernel would choose by route, and the sender's firewall would then
 * drop the reply. */
#pragma once

#include <enet/enet.h>
#include <netinet/in.h>
#include <stdint.h>
#include <sys/socket.h>

/* Addresses are this machine's, in network byte order. 0 leaves the choice to the kernel. */
typedef struct {
    ENetHost *host;
    uint32_t asked;    /* the address that the last datagram read was sent to */
    uint32_t *by_peer; /* one for each of the host's slots */
} ReplySources;

/* Room for the control message that carries such an address. */
typedef struct {
    _Alignas(struct cmsghdr) uint8_t bytes[CMSG_SPACE(sizeof(struct in_pktinfo))];
} SourceControl;

/* Call it whenever the host's socket has been bound. */
void reply_sources_listen(ReplySources *sources);
/* Call it with each control message of a datagram, as ENet is given that. */
void reply_sources_note(ReplySources *sources, const struct cmsghdr *control);
/* Call it before ENet handles a connect: the slot that it takes will reply from `asked`. */
void reply_sources_expect_peer(ReplySources *sources);
/* Gives `message` its source address, if it needs one. `to` is the very pointer that ENet passed.
 */
void reply_sources_attach(const ReplySources *sources, const ENetAddress *to,
                          struct msghdr *message, SourceControl *control);
