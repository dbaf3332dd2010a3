#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for
                    // recvmmsg

#include "protocol/transport/enet/datagram_batches.h"

#include "shared/base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define REPLACES_ENET __attribute__((weak, visibility("default")))

/* Nearly every datagram that a server reads fits in HEAD_BYTES. */
enum { BATCH_MAX = 32, DATAGRAM_MAX = ENET_PROTOCOL_MAXIMUM_MTU, HEAD_BYTES = 96 };

typedef struct {
    struct sockaddr_in address;
    struct iovec spans[2];
    struct {
        SourceControl source;
        uint8_t arrival[CMSG_SPACE(sizeof(struct timespec))];
    } control;
} Envelope;

/* Each datagram is read into a head and a tail, so that small ones lie close together. */
typedef struct {
    unsigned count;
    unsigned taken;          /* by ENet */
    bool last;               /* the socket held no more than this batch */
    struct timespec read_at; /* on the wall clock, by which the kernel times arrivals */
    struct mmsghdr headers[BATCH_MAX];
    Envelope envelopes[BATCH_MAX];
    uint8_t heads[BATCH_MAX][HEAD_BYTES];
    uint8_t tails[BATCH_MAX][DATAGRAM_MAX - HEAD_BYTES];
} Inbox;

typedef struct {
    unsigned count;
    size_t used; /* of `bytes` */
    struct mmsghdr headers[BATCH_MAX];
    Envelope envelopes[BATCH_MAX];
    uint8_t bytes[BATCH_MAX * DATAGRAM_MAX];
} Outbox;

struct DatagramBatches {
    ReplySources *sources;
    double *waits; /* by peer */
    Inbox in;
    Outbox out;
};

/* ENet gives its datagram functions no context. */
static _Thread_local DatagramBatches *selected;

DatagramBatches *datagram_batches_create(ReplySources *sources)
{
    DatagramBatches *batches = allocate(1, sizeof *batches);
    batches->sources = sources;
    batches->waits = allocate(sources->host->peerCount, sizeof *batches->waits);
    return batches;
}

void datagram_batches_destroy(DatagramBatches *batches)
{
    if (batches)
        free(batches->waits);
    free(batches);
}

void datagram_batches_listen(DatagramBatches *batches)
{
    const int wanted = 1;
    setsockopt(batches->sources->host->socket, SOL_SOCKET, SO_TIMESTAMPNS, &wanted, sizeof wanted);
    reply_sources_listen(batches->sources);
    batches->in.count = batches->in.taken = 0;
}

void datagram_batches_select(DatagramBatches *batches)
{
    selected = batches;
}

static bool is_selected(ENetSocket socket)
{
    return selected && selected->sources->host->socket == socket;
}

static struct msghdr header_for(struct sockaddr_in *address, struct iovec *spans, size_t count)
{
    return (struct msghdr){
        .msg_name = address, .msg_namelen = sizeof *address, .msg_iov = spans, .msg_iovlen = count};
}

/* A failure, as when a floating address has left, counts as a lost datagram. */
void datagram_batches_flush(DatagramBatches *batches)
{
    if (!batches)
        return;
    Outbox *out = &batches->out;
    for (unsigned done = 0; done < out->count;) {
        const int sent = sendmmsg(batches->sources->host->socket, out->headers + done,
                                  out->count - done, MSG_NOSIGNAL);
        done += sent > 0 ? (unsigned)sent : 1;
    }
    out->count = 0;
    out->used = 0;
}

/* Returns the datagram's size. ENet makes none that is larger than its greatest MTU. */
static int add_to_batch(DatagramBatches *batches, const ENetAddress *peer, struct sockaddr_in to,
                        const ENetBuffer *buffers, size_t count)
{
    Outbox *out = &batches->out;
    uint8_t *bytes = out->bytes + out->used;
    size_t size = 0;
    for (size_t i = 0; i < count; size += buffers[i++].dataLength) {
        if (buffers[i].dataLength > DATAGRAM_MAX - size)
            return 0;
        memcpy(bytes + size, buffers[i].data, buffers[i].dataLength);
    }
    out->used += size;
    Envelope *envelope = &out->envelopes[out->count];
    *envelope = (Envelope){.address = to, .spans = {{bytes, size}}};
    struct msghdr *header = &out->headers[out->count++].msg_hdr;
    *header = header_for(&envelope->address, envelope->spans, 1);
    reply_sources_attach(batches->sources, peer, header, &envelope->control.source);
    if (out->count == BATCH_MAX)
        datagram_batches_flush(batches);
    return (int)size;
}

/* It reports no error, after which ENet would send nothing to the peers after this one. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
REPLACES_ENET int enet_socket_send(ENetSocket socket, const ENetAddress *address,
                                   const ENetBuffer *buffers, size_t count)
{
    struct sockaddr_in to = {
        .sin_family = AF_INET, .sin_port = htons(address->port), .sin_addr.s_addr = address->host};
    if (is_selected(socket))
        return add_to_batch(selected, address, to, buffers, count);
    const struct msghdr header = header_for(&to, (struct iovec *)buffers, count);
    const ssize_t sent = sendmsg(socket, &header, MSG_NOSIGNAL);
    return sent < 0 ? 0 : (int)sent;
}

/* The peer that a datagram names in its first two bytes, or NULL. */
static const ENetPeer *peer_named(const DatagramBatches *batches, unsigned index)
{
    const ENetHost *host = batches->sources->host;
    const uint8_t *bytes = batches->in.heads[index];
    const size_t peer = ((size_t)bytes[0] << 8 | bytes[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    return peer < host->peerCount ? &host->peers[peer] : NULL;
}

/* Datagrams come in no order, so ENet would wait for memory at each of their peers in turn. */
PREFETCHER void prefetch_peers(const DatagramBatches *batches)
{
    for (unsigned i = 0; i < batches->in.count; i++)
        if (peer_named(batches, i))
            prefetch(peer_named(batches, i), sizeof(ENetPeer));
    for (unsigned i = 0; i < batches->in.count; i++) {
        const ENetPeer *peer = peer_named(batches, i);
        if (peer)
            prefetch(peer->channels, peer->channelCount * sizeof(ENetChannel));
    }
}

static bool read_batch(DatagramBatches *batches)
{
    Inbox *in = &batches->in;
    for (unsigned i = 0; i < BATCH_MAX; i++) {
        Envelope *envelope = &in->envelopes[i];
        envelope->spans[0] = (struct iovec){in->heads[i], sizeof in->heads[i]};
        envelope->spans[1] = (struct iovec){in->tails[i], sizeof in->tails[i]};
        struct msghdr *header = &in->headers[i].msg_hdr;
        *header = header_for(&envelope->address, envelope->spans, 2);
        header->msg_control = &envelope->control;
        header->msg_controllen = sizeof envelope->control;
    }
    const int count = recvmmsg(batches->sources->host->socket, in->headers, BATCH_MAX, 0, NULL);
    in->count = count > 0 ? (unsigned)count : 0;
    in->taken = 0;
    in->last = count < 0 ? errno == EWOULDBLOCK : count < BATCH_MAX;
    clock_gettime(CLOCK_REALTIME, &in->read_at);
    prefetch_peers(batches);
    return count > 0;
}

void datagram_batches_begin_reading(DatagramBatches *batches)
{
    if (batches)
        batches->in.last = false;
}

bool datagram_batches_have_more(const DatagramBatches *batches)
{
    const Inbox *in = &batches->in;
    if (in->taken < in->count || in->last)
        return in->taken < in->count;
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(batches->sources->host->socket, &condition, 0) == 0 &&
           (condition & ENET_SOCKET_WAIT_RECEIVE);
}

static ENetAddress address_of(const struct sockaddr_in *address)
{
    return (ENetAddress){address->sin_addr.s_addr, ntohs(address->sin_port)};
}

static void note_wait(DatagramBatches *batches, unsigned index, const struct cmsghdr *control)
{
    const ENetPeer *peer = peer_named(batches, index);
    const ENetAddress from = address_of(&batches->in.envelopes[index].address);
    if (control->cmsg_level != SOL_SOCKET || control->cmsg_type != SCM_TIMESTAMPNS || !peer ||
        peer->address.host != from.host || peer->address.port != from.port)
        return;
    struct timespec arrived;
    memcpy(&arrived, CMSG_DATA(control), sizeof arrived);
    const struct timespec *read_at = &batches->in.read_at;
    batches->waits[peer->incomingPeerID] = (double)(read_at->tv_sec - arrived.tv_sec) +
                                           (double)(read_at->tv_nsec - arrived.tv_nsec) * 1e-9;
}

double datagram_batches_waited(const DatagramBatches *batches, size_t peer)
{
    /* The wall clock may have been set back. */
    return batches->waits[peer] > 0 ? batches->waits[peer] : 0;
}

static int take_from_batch(DatagramBatches *batches, ENetAddress *address, ENetBuffer *buffer)
{
    Inbox *in = &batches->in;
    if (in->taken == in->count && (in->last || !read_batch(batches)))
        return in->last ? 0 : -1;
    const unsigned index = in->taken++;
    struct mmsghdr *received = &in->headers[index];
    const size_t size = received->msg_len;
    if ((received->msg_hdr.msg_flags & MSG_TRUNC) || size > buffer->dataLength)
        return -1;
    for (struct cmsghdr *control = CMSG_FIRSTHDR(&received->msg_hdr); control;
         control = CMSG_NXTHDR(&received->msg_hdr, control)) {
        reply_sources_note(batches->sources, control);
        note_wait(batches, index, control);
    }
    *address = address_of(&in->envelopes[index].address);
    memcpy(buffer->data, in->heads[index], size < HEAD_BYTES ? size : HEAD_BYTES);
    if (size > HEAD_BYTES)
        memcpy((uint8_t *)buffer->data + HEAD_BYTES, in->tails[index], size - HEAD_BYTES);
    return (int)size;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
REPLACES_ENET int enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers,
                                      size_t count)
{
    if (is_selected(socket))
        return take_from_batch(selected, address, buffers);
    struct sockaddr_in from = {0};
    struct msghdr header = header_for(&from, (struct iovec *)buffers, count);
    const ssize_t size = recvmsg(socket, &header, 0);
    if (size < 0)
        return errno == EWOULDBLOCK ? 0 : -1;
    if (header.msg_flags & MSG_TRUNC)
        return -1;
    *address = address_of(&from);
    return (int)size;
}
