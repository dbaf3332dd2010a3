/* Messages to and from one peer of a link. */
#pragma once

#include "protocol/link.h"
#include "protocol/message.h"
#include "protocol/seal.h"

/* Why a packet was dropped. */
typedef enum {
    REJECT_NONE,
    REJECT_OVERSIZED,
    REJECT_MALFORMED,
    REJECT_OUT_OF_TURN, /* well formed, but not this sender's to send now or on this channel */
    REJECT_FORGED,      /* altered, or not sealed */
    REJECT_REPLAYED,
    REJECT_COUNT,
} Rejection;

typedef struct {
    Link *link;
    PeerId peer;
    bool sealed; /* from the challenge on, with `seal` */
    bool broken; /* somebody has removed a reliable message, so the connection must end */
    Seal seal;
} Wire;

const char *rejection_name(Rejection rejection);

void wire_send(Wire *wire, Message *message);
/* The message's blobs point into `store`, or into the event's bytes. */
Rejection wire_receive(Wire *wire, const LinkEvent *event, Message *message,
                       uint8_t store[MESSAGE_MAX]);
