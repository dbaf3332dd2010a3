/* The bare datagrams that come before a connection: a query, and its answer. Up to the answer's
 * notice, their layout is the same in every version. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "protocol/codec/limits.h"
#include "protocol/codec/lobby_messages.h"

#define NO_ANSWER "no answer: check that a server runs there and that its UDP port is open"

/* An answer is never longer than its query, so only a long query gets the notice. */
enum { QUERY_SHORT = 17, QUERY_LONG = TRANSPORT_MTU, SERVER_INFO_MAX = QUERY_LONG - QUERY_SHORT };
enum { RELEASE_SIZE = 12 };

typedef struct {
    uint32_t nonce; /* the query's */
    uint16_t version;
    uint32_t cookie;
    ByteSpan info; /* server_info_encode; may be empty */
} QueryReply;

/* What a server tells anyone who asks. */
typedef struct {
    char name[TITLE_SIZE];
    char release[RELEASE_SIZE];
    bool password;
    uint16_t clients, max_clients;
    RoomList rooms;
} ServerInfo;

/* Fills all `size` bytes, which are at least QUERY_SHORT. */
void query_encode(uint32_t nonce, uint8_t *out, size_t size);
bool query_decode(uint32_t *nonce, ByteSpan datagram);

size_t query_reply_encode(QueryReply *answer, uint8_t out[QUERY_LONG]);
bool query_reply_decode(QueryReply *answer, ByteSpan datagram);

size_t server_info_encode(ServerInfo info, uint8_t out[SERVER_INFO_MAX]);
bool server_info_decode(ServerInfo *info, ByteSpan bytes);
