/* Byte buffers to and from peers, over one ENet host. */
#pragma once

#include "protocol/codec/query.h"
#include "protocol/transport/address.h"
#include "protocol/transport/reject_reason.h"

enum { TRANSPORT_PEERS_MAX = 4095, TRANSPORT_TIMEOUT_SECONDS = 10 };

typedef struct Transport Transport;
typedef uint16_t PeerId; /* below the link's count of peers, and reused after a disconnect */

typedef enum { TRANSPORT_CONNECTED, TRANSPORT_RECEIVED, TRANSPORT_DISCONNECTED } TransportEventKind;

typedef struct {
    TransportEventKind kind;
    PeerId peer;
    Channel channel;
    ByteSpan bytes; /* valid until the next transport_poll */
    bool timed_out; /* a disconnect that the other end did not ask for */
} TransportEvent;

typedef struct {
    uint64_t received_bytes, sent_bytes; /* UDP payload */
    uint64_t socket_errors;              /* among them, each datagram too big to read */
    uint64_t unencodable;                /* messages that were never sent */
} TransportTotals;

/* It counts the datagrams that it turns away in `rejected`, which outlives it. */
Transport *transport_listen(Address address, uint16_t peers, uint64_t rejected[REJECT_COUNT],
                            Error *error);
/* Moves a listening link to the `host` of another Address. It keeps its port and its peers. */
bool transport_rebind(Transport *transport, uint32_t interface, Error *error);
/* What a listening link answers to queries, and how many peers it lets one address hold. */
void transport_set_server_info(Transport *transport, const ServerInfo *info);
void transport_limit_address(Transport *transport, uint32_t peers);

/* A link with one peer, number 0, which asks `server` for a cookie and then connects. */
Transport *transport_connect(Address server, Error *error);
/* The protocol version that the server answered with; 0 until it has. */
uint16_t transport_server_version(const Transport *transport);

/* Tells its peers, once, without waiting. Accepts NULL. */
void transport_destroy(Transport *transport);

/* Call it until it returns false, having emptied the socket. It also retransmits. */
bool transport_poll(Transport *transport, double now, TransportEvent *event);
/* Queues a copy, until transport_flush. */
void transport_send(Transport *transport, PeerId peer, Channel channel, ByteSpan bytes);
void transport_flush(Transport *transport);
/* Counts a message that could not be encoded, and returns how many there have been. */
uint64_t transport_count_unencodable(Transport *transport);
/* Bytes that are queued for the peer, or sent reliably and not yet acknowledged. */
size_t transport_backlog(const Transport *transport, PeerId peer);

/* Disconnects once what is queued has arrived. TRANSPORT_DISCONNECTED follows. */
void transport_close(Transport *transport, PeerId peer);
/* Frees the peer at once, silently and with no event. */
void transport_drop(Transport *transport, PeerId peer);

Address transport_address(const Transport *transport);
Address transport_peer_address(const Transport *transport, PeerId peer);
/* Peers in any state of connecting or leaving. */
uint32_t transport_peers_held(const Transport *transport);
TransportTotals transport_totals(const Transport *transport);
/* To wait on, and for nothing else. */
int transport_socket(const Transport *transport);
/* What the kernel granted, in bytes. */
int transport_receive_buffer(const Transport *transport);
