/* WebSocket framing, by wslay: bytes in and packets out, and the reverse. It does no I/O. A message
 * is binary: one byte for the channel, then one packet. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "protocol/codec/limits.h"
#include "protocol/transport/reject_reason.h"

enum {
    WEBSOCKET_MESSAGE_MAX = TRANSPORT_MTU,
    /* A server query and its reply begin with this byte, where a packet has its channel. */
    WEBSOCKET_QUERY_BYTE = 0xff,
    WEBSOCKET_CLOSE_NORMAL = 1000,
    WEBSOCKET_CLOSE_REFUSED = 1008,
};

typedef enum { WEBSOCKET_SERVER, WEBSOCKET_CLIENT } WebSocketRole;

typedef struct {
    bool ended;         /* it takes no more bytes: the peer has closed, or broken a rule */
    bool deliberate;    /* the peer closed with WEBSOCKET_CLOSE_NORMAL */
    RejectReason fault; /* the rule that the peer broke */
    char reason[124];   /* the words in the peer's close frame */
} WebSocketEnd;

typedef struct WebSocketFramer WebSocketFramer;

WebSocketFramer *websocket_framer_create(WebSocketRole role);
void websocket_framer_destroy(WebSocketFramer *framer);

/* Takes all of the bytes. It answers pings and closes, and closes on a fault. */
void websocket_framer_feed(WebSocketFramer *framer, ByteSpan bytes, double now);
/* The next whole message, which starts with a Channel or WEBSOCKET_QUERY_BYTE. It is valid until
 * the next feed. */
bool websocket_framer_next(WebSocketFramer *framer, ByteSpan *message);
const WebSocketEnd *websocket_framer_end(const WebSocketFramer *framer);

/* These add frames to the output, unless it has a close frame already. */
void websocket_framer_send(WebSocketFramer *framer, uint8_t channel, ByteSpan packet);
void websocket_framer_ping(WebSocketFramer *framer);
void websocket_framer_close(WebSocketFramer *framer, uint16_t code, const char *reason);

/* Holds a packet back, so that later ones on other channels can overtake it. A close sends all that
 * is held first. */
void websocket_framer_hold(WebSocketFramer *framer, uint8_t channel, ByteSpan packet);
size_t websocket_framer_held(const WebSocketFramer *framer);
/* Sends held packets, in order, until the output has `size` bytes or none is left. */
void websocket_framer_release(WebSocketFramer *framer, size_t size);

/* The bytes that are waiting to be written, and a way to say that the first `size` have been. */
ByteSpan websocket_framer_output(const WebSocketFramer *framer);
void websocket_framer_consume(WebSocketFramer *framer, size_t size);
