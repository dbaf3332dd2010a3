/* ENet has no hook for IP_PKTINFO, so this file defines its two datagram functions, which the
 * dynamic linker then prefers to the library's. They are weak, so that a virtual network can
 * replace them in turn. */
#include "protocol/transport/enet/reply_source.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <string.h>
#include <sys/socket.h>

#define REPLACES_ENET __attribute__((weak, visibility("default")))

typedef struct {
    _Alignas(struct cmsghdr) uint8_t bytes[CMSG_SPACE(sizeof(struct in_pktinfo))];
} Control;

/* ENet gives these functions no context. */
static _Thread_local ReplySources *selected;

static bool listens_everywhere(const ReplySources *sources)
{
    return sources->host->address.host == ENET_HOST_ANY;
}

void reply_sources_listen(ReplySources *sources)
{
    const int wanted = listens_everywhere(sources);
    setsockopt(sources->host->socket, IPPROTO_IP, IP_PKTINFO, &wanted, sizeof wanted);
    sources->asked = 0;
}

void reply_sources_select(ReplySources *sources)
{
    selected = sources;
}

void reply_sources_expect_peer(ReplySources *sources)
{
    for (size_t i = 0; i < sources->host->peerCount; i++)
        if (sources->host->peers[i].state == ENET_PEER_STATE_DISCONNECTED)
            sources->by_peer[i] = sources->asked;
}

static bool is_selected(ENetSocket socket)
{
    return selected && selected->host->socket == socket && listens_everywhere(selected);
}

/* ENet passes a pointer into the peer that it sends to, which saves a search. Anything else is an
 * answer to the datagram that was read last. */
static uint32_t source_for(const ENetAddress *to)
{
    const ENetHost *host = selected->host;
    const size_t peer = ((uintptr_t)to - (uintptr_t)host->peers) / sizeof(ENetPeer);
    return peer < host->peerCount ? selected->by_peer[peer] : selected->asked;
}

static void attach_source(struct msghdr *message, Control *control, uint32_t source)
{
    message->msg_control = control;
    message->msg_controllen = sizeof *control;
    struct cmsghdr *header = CMSG_FIRSTHDR(message);
    const struct in_pktinfo info = {.ipi_spec_dst.s_addr = source};
    header->cmsg_len = CMSG_LEN(sizeof info);
    header->cmsg_level = IPPROTO_IP;
    header->cmsg_type = IP_PKTINFO;
    memcpy(CMSG_DATA(header), &info, sizeof info);
}

/* For a broadcast, it is the address of the interface that received it. */
static uint32_t address_asked(const struct msghdr *message)
{
    const struct cmsghdr *header = CMSG_FIRSTHDR(message);
    struct in_pktinfo info = {0};
    if (header && header->cmsg_level == IPPROTO_IP && header->cmsg_type == IP_PKTINFO)
        memcpy(&info, CMSG_DATA(header), sizeof info);
    return info.ipi_spec_dst.s_addr;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
REPLACES_ENET int enet_socket_send(ENetSocket socket, const ENetAddress *address,
                                   const ENetBuffer *buffers, size_t count)
{
    struct sockaddr_in to = {
        .sin_family = AF_INET, .sin_port = htons(address->port), .sin_addr.s_addr = address->host};
    struct msghdr message = {.msg_name = &to,
                             .msg_namelen = sizeof to,
                             .msg_iov = (struct iovec *)buffers,
                             .msg_iovlen = count};
    Control control = {0};
    const uint32_t source = is_selected(socket) ? source_for(address) : 0;
    if (source != 0)
        attach_source(&message, &control, source);
    /* A failure, as when a floating address has left, counts as a lost datagram. Given an error,
     * ENet would send nothing to the peers after this one. */
    const ssize_t sent = sendmsg(socket, &message, MSG_NOSIGNAL);
    return sent < 0 ? 0 : (int)sent;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
REPLACES_ENET int enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers,
                                      size_t count)
{
    struct sockaddr_in from = {0};
    Control control;
    struct msghdr message = {.msg_name = &from,
                             .msg_namelen = sizeof from,
                             .msg_iov = (struct iovec *)buffers,
                             .msg_iovlen = count,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    const ssize_t size = recvmsg(socket, &message, 0);
    if (size < 0)
        return errno == EWOULDBLOCK ? 0 : -1;
    if (message.msg_flags & MSG_TRUNC)
        return -1;
    *address = (ENetAddress){from.sin_addr.s_addr, ntohs(from.sin_port)};
    if (is_selected(socket))
        selected->asked = address_asked(&message);
    return (int)size;
}
