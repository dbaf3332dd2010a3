/* Byte buffers to and from peers, over one ENet host. */
#pragma once

#include "protocol/address.h"
#include "protocol/query.h"
#include "protocol/rejection.h"

enum { LINK_PEERS_MAX = 4095, LINK_TIMEOUT_SECONDS = 10 };

typedef struct Link Link;
typedef uint16_t PeerId; /* below the link's count of peers, and reused after a disconnect */

typedef enum { LINK_CONNECTED, LINK_RECEIVED, LINK_DISCONNECTED } LinkEventKind;

typedef struct {
    LinkEventKind kind;
    PeerId peer;
    Channel channel;
    Blob bytes;     /* valid until the next link_poll */
    bool timed_out; /* a disconnect that the other end did not ask for */
} LinkEvent;

typedef struct {
    uint64_t received_bytes, sent_bytes; /* UDP payload */
    uint64_t socket_errors;              /* among them, each datagram too big to read */
    uint64_t unencodable;                /* messages that were never sent */
} LinkTotals;

/* It counts the datagrams that it turns away in `rejected`, which outlives it. */
Link *link_listen(Address address, uint16_t peers, uint64_t rejected[REJECT_COUNT], Error *error);
/* Moves a listening link to the `host` of another Address. It keeps its port and its peers. */
bool link_rebind(Link *link, uint32_t interface, Error *error);
/* What a listening link answers to queries, and how many peers it lets one address hold. */
void link_post_notice(Link *link, const Notice *notice);
void link_limit_address(Link *link, uint32_t peers);

/* A link with one peer, number 0, which asks `server` for a cookie and then connects. */
Link *link_connect(Address server, Error *error);
/* The protocol version that the server answered with; 0 until it has. */
uint16_t link_server_version(const Link *link);

/* Tells its peers, once, without waiting. Accepts NULL. */
void link_destroy(Link *link);

/* Call it until it returns false, having emptied the socket. It also retransmits. */
bool link_poll(Link *link, double now, LinkEvent *event);
/* Queues a copy, until link_flush. */
void link_send(Link *link, PeerId peer, Channel channel, Blob bytes);
void link_flush(Link *link);
/* Counts a message that could not be encoded, and returns how many there have been. */
uint64_t link_count_unencodable(Link *link);
/* Bytes that are queued for the peer, or sent reliably and not yet acknowledged. */
size_t link_backlog(const Link *link, PeerId peer);

/* Disconnects once what is queued has arrived. LINK_DISCONNECTED follows. */
void link_close(Link *link, PeerId peer);
/* Frees the peer at once, silently and with no event. */
void link_drop(Link *link, PeerId peer);

Address link_address(const Link *link);
Address link_peer_address(const Link *link, PeerId peer);
/* Peers in any state of connecting or leaving. */
uint32_t link_peers_held(const Link *link);
LinkTotals link_totals(const Link *link);
/* To wait on, and for nothing else. */
int link_socket(const Link *link);
/* What the kernel granted, in bytes. */
int link_receive_buffer(const Link *link);
