/* Messages to and from one peer of a link. */
#pragma once

#include "protocol/link.h"
#include "protocol/message.h"

/* Why a packet was dropped. */
typedef enum {
    REJECT_NONE,
    REJECT_OVERSIZED,
    REJECT_MALFORMED,
    REJECT_OUT_OF_TURN, /* well formed, but not this sender's to send now or on this channel */
    REJECT_COUNT,
} Rejection;

typedef struct {
    Link *link;
    PeerId peer;
} Wire;

const char *rejection_name(Rejection rejection);

void wire_send(Wire *wire, Message *message);
/* The message's blobs last as long as the event's bytes. */
Rejection wire_receive(Wire *wire, const LinkEvent *event, Message *message);
