/* Why a packet, or its sender, was turned away. */
#pragma once

typedef enum {
    REJECT_NONE,
    REJECT_OVERSIZED,
    REJECT_MALFORMED,
    REJECT_OUT_OF_TURN, /* well formed, but not this sender's to send now or on this channel */
    REJECT_FORGED,      /* altered, or not encrypted */
    REJECT_REPLAYED,
    REJECT_JUNK,    /* a datagram that belongs to no connection, and asks for none */
    REJECT_COOKIE,  /* a connect from an address that has not proved itself */
    REJECT_CROWDED, /* its address holds too many connections */
    REJECT_PASSWORD,
    REJECT_BANNED,
    REJECT_SLOW_HANDSHAKE,
    REJECT_RATE,
    REJECT_BACKLOG,
    REJECT_FRAGMENT,
    REJECT_UNENCODABLE,  /* a message of this end's own, with a field out of range */
    REJECT_UNKNOWN_TYPE, /* a message from a later release, which protocol 2 allows */
    REJECT_COUNT,
} RejectReason;

/* One snake_case word, for logs and metrics. */
const char *reject_reason_name(RejectReason rejection);
