#include "protocol/transport/web/browser_socket.h"

#include "protocol/transport/dialer.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <emscripten/websocket.h>
#include <stdlib.h>
#include <string.h>
#include <utlist.h>

enum {
    CLOSE_LEFT = 1000,
    CLOSE_DROPPED = 4000, /* a page may send no other standard code */
    PACKET_MAX = TRANSPORT_MTU,
    /* With this many bytes unsent or unread, packets of the live channel are left out. */
    LIVE_BACKLOG_MAX = 8 << 10,
    LIVE_UNREAD_MAX = 256 << 10,
};

static const double retry_seconds = 0.5;

typedef struct QueuedEvent {
    struct QueuedEvent *prev, *next;
    TransportEvent event;
    uint8_t bytes[];
} QueuedEvent;

typedef enum { SOCKET_IDLE, SOCKET_OPENING, SOCKET_OPEN, SOCKET_ENDED } SocketState;

typedef struct {
    Transport base;
    char url[256];
    SocketState state;
    EMSCRIPTEN_WEBSOCKET_T socket; /* while it is opening or open */
    double retry_at;
    QueuedEvent *inbox;
    QueuedEvent *polled; /* holds the bytes of the last event */
    size_t unread;
} BrowserSocket;

static void (*listener)(void);

void browser_socket_set_listener(void (*arrived)(void))
{
    listener = arrived;
}

static void queue(BrowserSocket *own, TransportEvent event)
{
    QueuedEvent *queued = allocate(1, sizeof *queued + event.bytes.size);
    if (event.bytes.size > 0)
        memcpy(queued->bytes, event.bytes.bytes, event.bytes.size);
    event.bytes.bytes = queued->bytes;
    queued->event = event;
    own->unread += event.bytes.size;
    DL_APPEND(own->inbox, queued);
}

static void release_socket(BrowserSocket *own, uint16_t code, SocketState next)
{
    if (own->state == SOCKET_OPENING || own->state == SOCKET_OPEN) {
        emscripten_websocket_close(own->socket, code, "");
        emscripten_websocket_delete(own->socket);
    }
    own->state = next;
}

static EM_BOOL tell_listener(void)
{
    if (listener)
        listener();
    return EM_TRUE;
}

static EM_BOOL on_open(int type, const EmscriptenWebSocketOpenEvent *event, void *context)
{
    (void)type, (void)event;
    BrowserSocket *own = context;
    own->state = SOCKET_OPEN;
    own->base.server_version = PROTOCOL_VERSION;
    own->base.obstacle = NULL;
    queue(own, (TransportEvent){.kind = TRANSPORT_CONNECTED});
    return tell_listener();
}

static EM_BOOL on_message(int type, const EmscriptenWebSocketMessageEvent *event, void *context)
{
    (void)type;
    BrowserSocket *own = context;
    own->base.totals.received_bytes += event->numBytes;
    if (event->isText || event->numBytes < 1 || event->numBytes > 1 + PACKET_MAX ||
        event->data[0] >= CHANNEL_COUNT)
        own->base.totals.socket_errors++;
    else if (event->data[0] != CHANNEL_LIVE || own->unread < LIVE_UNREAD_MAX)
        queue(own, (TransportEvent){TRANSPORT_RECEIVED, .channel = event->data[0],
                                    .bytes = {event->data + 1, event->numBytes - 1}});
    return tell_listener();
}

static EM_BOOL on_close(int type, const EmscriptenWebSocketCloseEvent *event, void *context)
{
    (void)type;
    BrowserSocket *own = context;
    const bool was_open = own->state == SOCKET_OPEN;
    if (was_open)
        queue(own,
              (TransportEvent){TRANSPORT_DISCONNECTED, .timed_out = event->code != CLOSE_LEFT});
    release_socket(own, CLOSE_DROPPED, was_open ? SOCKET_ENDED : SOCKET_IDLE);
    return tell_listener();
}

static void start_opening(BrowserSocket *own, double now)
{
    own->retry_at = now + retry_seconds;
    own->socket = emscripten_websocket_new(&(EmscriptenWebSocketCreateAttributes){.url = own->url});
    if (own->socket <= 0)
        return;
    own->state = SOCKET_OPENING;
    emscripten_websocket_set_onopen_callback(own->socket, own, on_open);
    emscripten_websocket_set_onmessage_callback(own->socket, own, on_message);
    emscripten_websocket_set_onclose_callback(own->socket, own, on_close);
}

static bool poll_event(Transport *transport, double now, TransportEvent *event)
{
    BrowserSocket *own = (BrowserSocket *)transport;
    if (own->state == SOCKET_IDLE && now >= own->retry_at)
        start_opening(own, now);
    free(own->polled);
    own->polled = own->inbox;
    if (!own->polled)
        return false;
    DL_DELETE(own->inbox, own->polled);
    *event = own->polled->event;
    own->unread -= event->bytes.size;
    return true;
}

static size_t backlog(const Transport *transport, PeerId peer)
{
    (void)peer;
    const BrowserSocket *own = (const BrowserSocket *)transport;
    unsigned long long unsent = 0;
    if (own->state == SOCKET_OPEN)
        emscripten_websocket_get_buffered_amount(own->socket, &unsent);
    return (size_t)unsent;
}

/* The browser knows of a close before it reports one, and complains of a send in between. */
static bool can_send(const BrowserSocket *own)
{
    enum { READY_STATE_OPEN = 1 };
    unsigned short ready_state = 0;
    if (own->state == SOCKET_OPEN)
        emscripten_websocket_get_ready_state(own->socket, &ready_state);
    return ready_state == READY_STATE_OPEN;
}

static void send_packet(Transport *transport, PeerId peer, Channel channel, ByteSpan bytes)
{
    BrowserSocket *own = (BrowserSocket *)transport;
    if (!can_send(own) || bytes.size > PACKET_MAX ||
        (channel == CHANNEL_LIVE && backlog(transport, peer) > LIVE_BACKLOG_MAX))
        return;
    uint8_t frame[1 + PACKET_MAX] = {(uint8_t)channel};
    memcpy(frame + 1, bytes.bytes, bytes.size);
    emscripten_websocket_send_binary(own->socket, frame, 1 + bytes.size);
    transport->totals.sent_bytes += 1 + bytes.size;
}

static void close_peer(Transport *transport, PeerId peer)
{
    (void)peer;
    BrowserSocket *own = (BrowserSocket *)transport;
    release_socket(own, CLOSE_LEFT, SOCKET_ENDED);
    queue(own, (TransportEvent){.kind = TRANSPORT_DISCONNECTED});
}

static void drop_peer(Transport *transport, PeerId peer)
{
    (void)peer;
    release_socket((BrowserSocket *)transport, CLOSE_DROPPED, SOCKET_ENDED);
}

/* A page is not told which address its server's name led to. */
static Address peer_address(const Transport *transport, PeerId peer)
{
    (void)transport, (void)peer;
    return (Address){0};
}

static uint32_t peers_held(const Transport *transport)
{
    return ((const BrowserSocket *)transport)->state != SOCKET_ENDED;
}

static void destroy(Transport *transport)
{
    release_socket((BrowserSocket *)transport, CLOSE_LEFT, SOCKET_ENDED);
    for (TransportEvent event; poll_event(transport, 0, &event);)
        continue;
    free(transport);
}

bool dialer_resolve(const char *typed, AddressList *addresses, Error *error)
{
    (void)typed, (void)error;
    *addresses = (AddressList){0};
    return true;
}

/* It keeps trying until a connection opens. A page is never told why one did not. */
Transport *dialer_connect(const char *typed, const AddressList *addresses,
                          const NetworkConditions *conditions, Error *error)
{
    (void)addresses, (void)conditions, (void)error;
    static const TransportOps ops = {.poll = poll_event,
                                     .send = send_packet,
                                     .backlog = backlog,
                                     .close = close_peer,
                                     .drop = drop_peer,
                                     .peer_address = peer_address,
                                     .peers_held = peers_held,
                                     .destroy = destroy};
    BrowserSocket *own = allocate(1, sizeof *own);
    own->base = (Transport){&ops, .peer_count = 1,
                            .obstacle = "no answer: the server is down, or does not let browsers "
                                        "in, or a proxy on the way does not pass WebSockets"};
    text_copy(own->url, sizeof own->url, typed);
    return &own->base;
}
