/* The server query: the bare datagrams that come before a connection, a query and its reply. Up to
 * the reply's server info, their layout is the same in every version. */
#pragma once

#include "protocol/codec/lobby_messages.h"

/* A reply is never longer than its query, so only a long query gets the server's info. */
enum { QUERY_SHORT = 17, QUERY_LONG = TRANSPORT_MTU, SERVER_INFO_MAX = QUERY_LONG - QUERY_SHORT };
enum { RELEASE_SIZE = 12 };

typedef struct {
    uint32_t nonce;
    uint16_t version; /* the highest that the sender speaks */
    size_t size;      /* of the datagram: QUERY_SHORT or more */
} Query;

typedef struct {
    uint32_t nonce;   /* the query's */
    uint16_t version; /* the highest that both ends speak */
    uint32_t cookie;
    ByteSpan info; /* for server_info_decode; may be empty */
} QueryReply;

/* What a server tells anyone who asks. */
typedef struct {
    char name[TITLE_SIZE];
    char release[RELEASE_SIZE];
    bool password;
    uint16_t clients, max_clients;
    RoomList rooms;
    /* Since protocol 2: */
    uint8_t rooms_omitted; /* left out of `rooms` to fit the reply; the encoder sets it */
    uint32_t min_protocol; /* the lowest version that may join */
} ServerInfo;

/* Fills all `query.size` bytes. */
void query_encode(Query query, uint8_t *out);
bool query_decode(Query *query, ByteSpan datagram);

/* Returns the size, which is at most the query's. From protocol 2 on, rooms are left out until
 * the info fits. In protocol 1 the info is sent whole or not at all. */
size_t query_reply_encode(Query query, uint32_t cookie, const ServerInfo *info,
                          uint8_t out[QUERY_LONG]);
bool query_reply_decode(QueryReply *reply, ByteSpan datagram);
/* Fails if the reply has no info, or is of a version that this release does not speak. */
bool server_info_decode(ServerInfo *info, const QueryReply *reply);
