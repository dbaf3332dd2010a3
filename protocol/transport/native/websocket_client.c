#include "protocol/transport/native/websocket_client.h"

#include "protocol/transport/native/socket_address.h"
#include "protocol/transport/native/websocket_answer.h"
#include "protocol/transport/native/websocket_handshake.h"
#include "protocol/transport/native/websocket_stream.h"
#include "shared/base/memory.h"

#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ANSWER_MAX = 8 << 10, READS_PER_PASS = 64 };

static const double retry_seconds = 0.25;
/* How long an address may stay silent while there are others to try. */
static const double connect_seconds = 2;

typedef enum {
    STEP_WAITING,    /* for the next attempt */
    STEP_CONNECTING, /* until the request can be sent */
    STEP_UPGRADING,  /* until it is answered */
    STEP_OPEN,
    STEP_ENDED,
} Step;

typedef struct {
    Transport base;
    WebSocketUrl url;
    AddressList addresses;
    Step step;
    Error obstacle;

    size_t attempts;
    double deadline; /* of STEP_WAITING and STEP_CONNECTING */
    int socket;      /* -1 except in STEP_CONNECTING and STEP_UPGRADING */
    char key[WEBSOCKET_KEY_SIZE];
    char answer[ANSWER_MAX];
    size_t answer_size;

    WebSocketStream stream;
    int reads_left; /* in this pass of polls */
    bool mid_pass;
    double asked;
    ServerListing listing; /* its version is 0 until the query is answered */
} WebSocketClient;

static Address present_address(const WebSocketClient *client)
{
    return client->addresses.items[client->attempts % client->addresses.count];
}

static void close_socket(WebSocketClient *client)
{
    if (client->socket >= 0)
        close(client->socket);
    client->socket = -1;
}

static void try_later(WebSocketClient *client, double now)
{
    close_socket(client);
    client->step = STEP_WAITING;
    client->attempts++;
    client->deadline = now + (client->attempts % client->addresses.count == 0 ? retry_seconds : 0);
}

static void explain_silence(WebSocketClient *client, const char *cause)
{
    error_set(&client->obstacle,
              "%s: check that a server runs there with --http, and that its TCP port is open",
              cause);
}

static void fail_attempt(WebSocketClient *client, int cause, double now)
{
    explain_silence(client, strerror(cause));
    try_later(client, now);
}

static void start_attempt(WebSocketClient *client, double now)
{
    socklen_t size;
    const SocketAddress name = socket_address_of(present_address(client), &size);
    client->socket = socket(name.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    client->step = STEP_CONNECTING;
    client->deadline = now + connect_seconds;
    client->answer_size = 0;
    websocket_key_generate(client->key);
    if (client->socket < 0 ||
        (connect(client->socket, &name.any, size) != 0 && errno != EINPROGRESS))
        fail_attempt(client, errno, now);
}

/* Sending fails with EAGAIN while the socket connects, and with the cause if it could not. */
static void send_request(WebSocketClient *client, double now)
{
    const WebSocketUrl *url = &client->url;
    const bool ipv6 = strchr(url->host, ':') != NULL;
    char request[HOST_NAME_SIZE + URL_PATH_SIZE + 256];
    const int size = snprintf(
        request, sizeof request,
        "GET %s HTTP/1.1\r\nHost: %s%s%s:%u\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Key: %s\r\nSec-WebSocket-Version: 13\r\n\r\n",
        url->path, ipv6 ? "[" : "", url->host, ipv6 ? "]" : "", url->port, client->key);
    const ssize_t sent = send(client->socket, request, (size_t)size, MSG_NOSIGNAL);
    if (sent == size)
        client->step = STEP_UPGRADING;
    else if (sent >= 0 || errno != EAGAIN)
        fail_attempt(client, sent >= 0 ? ENOBUFS : errno, now);
    else if (now >= client->deadline && client->addresses.count > 1)
        fail_attempt(client, ETIMEDOUT, now);
}

static void open_stream(WebSocketClient *client, size_t head_size, double now)
{
    client->stream =
        websocket_stream_open(client->socket, WEBSOCKET_CLIENT, &client->base.totals, now);
    const ByteSpan early = {(const uint8_t *)client->answer + head_size,
                            client->answer_size - head_size};
    websocket_framer_feed(client->stream.framer, early, now);
    client->socket = -1;
    client->step = STEP_OPEN;
    client->base.server_version = PROTOCOL_VERSION; /* the Hello offers, and the server chooses */
    client->base.obstacle = NULL;
}

static bool read_answer(WebSocketClient *client, double now, TransportEvent *event)
{
    const size_t room = sizeof client->answer - 1 - client->answer_size;
    const ssize_t size = recv(client->socket, client->answer + client->answer_size, room, 0);
    if (size < 0 && errno == EAGAIN)
        return false;
    client->answer_size += size > 0 ? (size_t)size : 0;
    client->answer[client->answer_size] = '\0';
    char accept[WEBSOCKET_ACCEPT_SIZE];
    websocket_key_accept(client->key, accept);
    size_t head_size = 0;
    const bool ended = size <= 0 || (size_t)size == room;
    switch (websocket_answer_read(client->answer, ended, accept, &head_size, &client->obstacle)) {
    case ANSWER_UPGRADED:
        open_stream(client, head_size, now);
        *event = (TransportEvent){.kind = TRANSPORT_CONNECTED};
        return true;
    case ANSWER_REFUSED:
        close_socket(client);
        client->step = STEP_ENDED;
        *event = (TransportEvent){.kind = TRANSPORT_DISCONNECTED};
        return true;
    case ANSWER_UNAVAILABLE:
        try_later(client, now);
        return false;
    default:
        return false;
    }
}

static void take_listing(WebSocketClient *client, ByteSpan message, double now)
{
    QueryReply reply;
    if (!query_reply_decode(&reply, message))
        return;
    ServerListing listing = {present_address(client), reply.version, .rtt = now - client->asked};
    if (reply.version > PROTOCOL_VERSION || server_info_decode(&listing.info, &reply))
        client->listing = listing;
}

static bool next_packet(WebSocketClient *client, double now, TransportEvent *event)
{
    WebSocketStream *stream = &client->stream;
    for (;;) {
        ByteSpan message;
        if (!websocket_framer_next(stream->framer, &message)) {
            if (client->reads_left == 0)
                return false;
            client->reads_left = websocket_stream_read(stream, now) ? client->reads_left - 1 : 0;
        } else if (message.bytes[0] == WEBSOCKET_QUERY_BYTE) {
            take_listing(client, message, now);
        } else {
            *event = (TransportEvent){TRANSPORT_RECEIVED, 0, (Channel)message.bytes[0],
                                      .bytes = {message.bytes + 1, message.size - 1}};
            return true;
        }
    }
}

static bool poll_stream(WebSocketClient *client, double now, TransportEvent *event)
{
    WebSocketStream *stream = &client->stream;
    if (!client->mid_pass)
        client->reads_left = READS_PER_PASS;
    client->mid_pass = next_packet(client, now, event);
    if (client->mid_pass)
        return true;
    websocket_stream_keep_alive(stream, now);
    if (!websocket_stream_has_ended(stream))
        return false;
    const char *reason = websocket_framer_end(stream->framer)->reason;
    error_set(&client->obstacle, "%s", reason);
    client->base.obstacle = reason[0] ? client->obstacle.text : NULL;
    *event =
        (TransportEvent){TRANSPORT_DISCONNECTED, .timed_out = websocket_stream_timed_out(stream)};
    websocket_stream_finish(stream);
    client->step = STEP_ENDED;
    return true;
}

static bool poll_event(Transport *base, double now, TransportEvent *event)
{
    WebSocketClient *client = (WebSocketClient *)base;
    if (client->step == STEP_WAITING && now >= client->deadline)
        start_attempt(client, now);
    if (client->step == STEP_CONNECTING)
        send_request(client, now);
    if (client->step == STEP_UPGRADING)
        return read_answer(client, now, event);
    return client->step == STEP_OPEN && poll_stream(client, now, event);
}

static void send_packet(Transport *base, PeerId peer, Channel channel, ByteSpan bytes)
{
    (void)peer;
    WebSocketClient *client = (WebSocketClient *)base;
    if (client->step == STEP_OPEN)
        websocket_stream_send(&client->stream, channel, bytes);
}

static void flush(Transport *base)
{
    WebSocketClient *client = (WebSocketClient *)base;
    if (client->step == STEP_OPEN)
        websocket_stream_flush(&client->stream);
}

static size_t backlog(const Transport *base, PeerId peer)
{
    (void)peer;
    const WebSocketClient *client = (const WebSocketClient *)base;
    return client->step == STEP_OPEN ? websocket_stream_backlog(&client->stream) : 0;
}

static void drop_peer(Transport *base, PeerId peer)
{
    (void)peer;
    WebSocketClient *client = (WebSocketClient *)base;
    if (client->step == STEP_OPEN)
        websocket_stream_abort(&client->stream);
    close_socket(client);
    client->step = STEP_ENDED;
}

static void close_peer(Transport *base, PeerId peer)
{
    WebSocketClient *client = (WebSocketClient *)base;
    if (client->step == STEP_OPEN)
        websocket_stream_close(&client->stream);
    else
        drop_peer(base, peer);
}

static Address peer_address(const Transport *base, PeerId peer)
{
    (void)peer;
    return present_address((const WebSocketClient *)base);
}

static uint32_t peers_held(const Transport *base)
{
    return ((const WebSocketClient *)base)->step != STEP_ENDED;
}

static void destroy(Transport *base)
{
    WebSocketClient *client = (WebSocketClient *)base;
    close_peer(base, 0);
    if (client->step == STEP_OPEN)
        websocket_stream_finish(&client->stream);
    free(client);
}

static const TransportOps ops = {.poll = poll_event,
                                 .send = send_packet,
                                 .flush = flush,
                                 .backlog = backlog,
                                 .close = close_peer,
                                 .drop = drop_peer,
                                 .peer_address = peer_address,
                                 .peers_held = peers_held,
                                 .destroy = destroy};

Transport *websocket_client_connect(const WebSocketUrl *url, const AddressList *addresses,
                                    Error *error)
{
    if (sodium_init() < 0) {
        error_set(error, "there is no source of random numbers");
        return NULL;
    }
    WebSocketClient *client = allocate(1, sizeof *client);
    client->base = (Transport){&ops, 1, .obstacle = client->obstacle.text};
    client->url = *url;
    client->addresses = *addresses;
    client->socket = -1;
    explain_silence(client, "no answer");
    return &client->base;
}

void websocket_client_query(Transport *base, double now)
{
    WebSocketClient *client = (WebSocketClient *)base;
    if (client->step != STEP_OPEN)
        return;
    uint8_t query[QUERY_LONG];
    query_encode((Query){0, PROTOCOL_VERSION, sizeof query}, query);
    websocket_framer_send(client->stream.framer, query[0], (ByteSpan){query + 1, sizeof query - 1});
    client->asked = now;
}

const ServerListing *websocket_client_listing(const Transport *base)
{
    const WebSocketClient *client = (const WebSocketClient *)base;
    return client->listing.version != 0 ? &client->listing : NULL;
}
