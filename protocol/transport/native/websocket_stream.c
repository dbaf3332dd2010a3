#include "protocol/transport/native/websocket_stream.h"

#include <errno.h>
#include <linux/sockios.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    READ_SIZE = 4 << 10, /* at one read a tick, several times what a client needs */
    SEND_BUFFER = 64 << 10,
    /* A download is topped up while fewer bytes than this wait, and by little enough that it never
     * costs a snapshot. Below it, `unsent` need not be exact either. */
    UNSENT_LOW = 2 << 10,
    BULK_PORTION = 3 << 10,
    UNSENT_LAGGING = 8 << 10,
};

/* A browser answers pings by itself, even for a hidden tab. */
static const double ping_seconds = 2;

WebSocketStream websocket_stream_open(int socket, WebSocketRole role, TransportTotals *totals,
                                      double now)
{
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(socket, SOL_SOCKET, SO_SNDBUF, &(int){SEND_BUFFER}, sizeof(int));
    return (WebSocketStream){websocket_framer_create(role), socket, .heard = now, .pinged = now,
                             .totals = totals};
}

static void release(WebSocketStream *stream)
{
    close(stream->socket);
    websocket_framer_destroy(stream->framer);
    *stream = (WebSocketStream){0};
}

void websocket_stream_finish(WebSocketStream *stream)
{
    websocket_stream_flush(stream);
    /* Closing with unread bytes would reset the connection, which may overtake the last frames. */
    recv(stream->socket, (uint8_t[SEND_BUFFER]){0}, SEND_BUFFER, 0);
    release(stream);
}

void websocket_stream_abort(WebSocketStream *stream)
{
    const struct linger none = {.l_onoff = 1};
    setsockopt(stream->socket, SOL_SOCKET, SO_LINGER, &none, sizeof none);
    release(stream);
}

static bool would_block(void)
{
    return errno == EAGAIN || errno == EINTR;
}

bool websocket_stream_read(WebSocketStream *stream, double now)
{
    uint8_t bytes[READ_SIZE];
    const ssize_t size = recv(stream->socket, bytes, sizeof bytes, 0);
    if (size <= 0) {
        stream->lost |= size == 0 || !would_block();
        return false;
    }
    stream->heard = now;
    stream->totals->received_bytes += (size_t)size;
    websocket_framer_feed(stream->framer, (ByteSpan){bytes, (size_t)size}, now);
    return size == READ_SIZE;
}

void websocket_stream_keep_alive(WebSocketStream *stream, double now)
{
    if (now - stream->heard > TRANSPORT_TIMEOUT_SECONDS) {
        stream->lost = true;
    } else if (now - stream->heard > ping_seconds && now - stream->pinged > ping_seconds) {
        stream->pinged = now;
        websocket_framer_ping(stream->framer);
    }
}

bool websocket_stream_has_ended(const WebSocketStream *stream)
{
    return stream->lost || websocket_framer_end(stream->framer)->ended;
}

bool websocket_stream_timed_out(const WebSocketStream *stream)
{
    return !stream->closing && !websocket_framer_end(stream->framer)->deliberate;
}

static size_t waiting(const WebSocketStream *stream)
{
    return stream->unsent + websocket_framer_output(stream->framer).size;
}

void websocket_stream_send(WebSocketStream *stream, Channel channel, ByteSpan packet)
{
    if (channel == CHANNEL_BULK)
        websocket_framer_hold(stream->framer, (uint8_t)channel, packet);
    else if (channel != CHANNEL_LIVE || waiting(stream) < UNSENT_LAGGING)
        websocket_framer_send(stream->framer, (uint8_t)channel, packet);
}

void websocket_stream_close(WebSocketStream *stream)
{
    stream->closing = true;
    websocket_framer_close(stream->framer, WEBSOCKET_CLOSE_NORMAL, "");
}

/* After a failure the output is discarded, and reading finds the end: a close frame may still be
 * waiting there. */
static void write_output(WebSocketStream *stream)
{
    const ByteSpan output = websocket_framer_output(stream->framer);
    const ssize_t size =
        output.size > 0 ? send(stream->socket, output.bytes, output.size, MSG_NOSIGNAL) : 0;
    if (size >= 0) {
        websocket_framer_consume(stream->framer, (size_t)size);
        stream->unsent += (size_t)size;
        stream->totals->sent_bytes += (size_t)size;
    } else if (!would_block()) {
        websocket_framer_consume(stream->framer, output.size);
    }
    int unsent = 0;
    if (stream->unsent >= UNSENT_LOW && ioctl(stream->socket, SIOCOUTQNSD, &unsent) == 0)
        stream->unsent = (size_t)unsent;
}

bool websocket_stream_flush(WebSocketStream *stream)
{
    do {
        if (stream->unsent < UNSENT_LOW)
            websocket_framer_release(stream->framer, BULK_PORTION);
        write_output(stream);
    } while (websocket_framer_held(stream->framer) > 0 && waiting(stream) < UNSENT_LOW);
    return stream->unsent >= UNSENT_LOW || websocket_framer_output(stream->framer).size > 0;
}

size_t websocket_stream_backlog(const WebSocketStream *stream)
{
    return waiting(stream) + websocket_framer_held(stream->framer);
}
