/* A message channel to one peer of a transport: it encodes and encrypts, and the reverse. */
#pragma once

#include "protocol/codec/message.h"
#include "protocol/crypto/packet_cipher.h"
#include "protocol/transport/transport.h"

typedef struct {
    Transport *transport; /* NULL for a client that is away: what is sent is lost */
    PeerId peer;
    bool encrypted; /* from the challenge on, with `cipher` */
    bool broken;    /* somebody has removed a reliable message, so the connection must end */
    PacketCipher cipher;
    Protocol protocol; /* as the handshake agreed */
} PeerChannel;

/* A message that cannot be encoded is counted, logged and left out. The connection goes on. One
 * that the peer's protocol lacks is left out silently. */
void peer_channel_send(PeerChannel *peer_channel, Message *message);
/* The message's byte spans point into `store`, or into the event's bytes. */
RejectReason peer_channel_receive(PeerChannel *peer_channel, const TransportEvent *event,
                                  Message *message, uint8_t store[MESSAGE_MAX]);
