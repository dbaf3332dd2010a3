/* Messages to and from one peer of a link. */
#pragma once

#include "protocol/link.h"
#include "protocol/message.h"
#include "protocol/seal.h"

typedef struct {
    Link *link; /* NULL for a member who is away: what is sent is lost */
    PeerId peer;
    bool sealed; /* from the challenge on, with `seal` */
    bool broken; /* somebody has removed a reliable message, so the connection must end */
    Seal seal;
} Wire;

/* A message that cannot be encoded is counted, logged and left out. The connection goes on. */
void wire_send(Wire *wire, Message *message);
/* The message's blobs point into `store`, or into the event's bytes. */
Rejection wire_receive(Wire *wire, const LinkEvent *event, Message *message,
                       uint8_t store[MESSAGE_MAX]);
