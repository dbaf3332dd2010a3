/* One WebSocket connection, once it is upgraded, at either end: a TCP socket and its framer. It
 * never blocks. It keeps little in the kernel's send buffer, where a packet can no longer be
 * dropped. */
#pragma once

#include "protocol/transport/native/websocket_framer.h"
#include "protocol/transport/transport.h"

typedef struct {
    WebSocketFramer *framer; /* NULL unless it is open */
    int socket;
    bool lost;     /* the socket has ended or failed, or the peer has fallen silent */
    bool closing;  /* this end has closed it */
    size_t unsent; /* the kernel has at most this many bytes that it has not sent yet */
    double heard, pinged;
    TransportTotals *totals;
} WebSocketStream;

/* Takes over a connected, non-blocking socket. `totals` outlives the stream. */
WebSocketStream websocket_stream_open(int socket, WebSocketRole role, TransportTotals *totals,
                                      double now);
/* Writes what the socket takes at once, and closes it. */
void websocket_stream_finish(WebSocketStream *stream);
/* Resets the connection, and discards all that is queued, in the kernel too. */
void websocket_stream_abort(WebSocketStream *stream);

/* Reads a few KiB at most into the framer, with one system call. Returns whether more may wait. */
bool websocket_stream_read(WebSocketStream *stream, double now);
/* Pings a quiet peer, and gives up on a silent one. Call it about once a second, or more. */
void websocket_stream_keep_alive(WebSocketStream *stream, double now);
/* Whether no more will be received. The framer may still have messages. */
bool websocket_stream_has_ended(const WebSocketStream *stream);
/* Whether it ended without either end asking for that. */
bool websocket_stream_timed_out(const WebSocketStream *stream);

/* A packet on CHANNEL_LIVE is dropped while the peer lags. CHANNEL_BULK yields to the others. */
void websocket_stream_send(WebSocketStream *stream, Channel channel, ByteSpan packet);
void websocket_stream_close(WebSocketStream *stream);
/* Returns whether it must be called again even if nothing more is sent. */
bool websocket_stream_flush(WebSocketStream *stream);
size_t websocket_stream_backlog(const WebSocketStream *stream);
