#include "protocol/transport/enet/reply_source.h"

#include <string.h>

void reply_sources_listen(ReplySources *sources)
{
    const int wanted = sources->host->address.host == ENET_HOST_ANY;
    setsockopt(sources->host->socket, IPPROTO_IP, IP_PKTINFO, &wanted, sizeof wanted);
    sources->asked = 0;
}

/* For a broadcast, the address is that of the interface that received it. */
void reply_sources_note(ReplySources *sources, const struct cmsghdr *control)
{
    if (control->cmsg_level != IPPROTO_IP || control->cmsg_type != IP_PKTINFO)
        return;
    struct in_pktinfo info;
    memcpy(&info, CMSG_DATA(control), sizeof info);
    sources->asked = info.ipi_spec_dst.s_addr;
}

void reply_sources_expect_peer(ReplySources *sources)
{
    for (size_t i = 0; i < sources->host->peerCount; i++)
        if (sources->host->peers[i].state == ENET_PEER_STATE_DISCONNECTED)
            sources->by_peer[i] = sources->asked;
}

/* ENet passes a pointer into the peer that it sends to, which saves a search. Anything else is an
 * answer to the datagram that was read last. */
static uint32_t source_for(const ReplySources *sources, const ENetAddress *to)
{
    const ENetHost *host = sources->host;
    if (host->address.host != ENET_HOST_ANY)
        return 0;
    const size_t peer = ((uintptr_t)to - (uintptr_t)host->peers) / sizeof(ENetPeer);
    return peer < host->peerCount ? sources->by_peer[peer] : sources->asked;
}

void reply_sources_attach(const ReplySources *sources, const ENetAddress *to,
                          struct msghdr *message, SourceControl *control)
{
    const struct in_pktinfo info = {.ipi_spec_dst.s_addr = source_for(sources, to)};
    if (info.ipi_spec_dst.s_addr == 0)
        return;
    message->msg_control = control;
    message->msg_controllen = sizeof *control;
    struct cmsghdr *header = CMSG_FIRSTHDR(message);
    header->cmsg_len = CMSG_LEN(sizeof info);
    header->cmsg_level = IPPROTO_IP;
    header->cmsg_type = IP_PKTINFO;
    memcpy(CMSG_DATA(header), &info, sizeof info);
}
