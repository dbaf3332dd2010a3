/* The bare datagrams that come before a connection: a query, and its answer. Up to the answer's
 * notice, their layout is the same in every version. */
#pragma once

#include "protocol/bits.h"
#include "protocol/limits.h"
#include "protocol/talk.h"

#define NO_ANSWER "no answer: check that a server runs there and that its UDP port is open"

/* An answer is never longer than its query, so only a long query gets the notice. */
enum { QUERY_SHORT = 17, QUERY_LONG = LINK_MTU, NOTICE_MAX = QUERY_LONG - QUERY_SHORT };
enum { RELEASE_SIZE = 12 };

typedef struct {
    uint32_t nonce; /* the query's */
    uint16_t version;
    uint32_t cookie;
    Blob notice; /* notice_encode; may be empty */
} Answer;

/* What a server tells anyone who asks. */
typedef struct {
    char name[TITLE_SIZE];
    char release[RELEASE_SIZE];
    bool password;
    uint16_t clients, max_clients;
    RoomList rooms;
} Notice;

/* Fills all `size` bytes, which are at least QUERY_SHORT. */
void query_encode(uint32_t nonce, uint8_t *out, size_t size);
bool query_decode(uint32_t *nonce, Blob datagram);

size_t answer_encode(Answer *answer, uint8_t out[QUERY_LONG]);
bool answer_decode(Answer *answer, Blob datagram);

size_t notice_encode(Notice notice, uint8_t out[NOTICE_MAX]);
bool notice_decode(Notice *notice, Blob bytes);
