#include "server/http/websocket_upgrade.h"

#include "protocol/transport/native/socket_address.h"
#include "protocol/transport/native/websocket_handshake.h"
#include "protocol/transport/native/websocket_listener.h"
#include "server/http/websocket_policy.h"
#include "shared/base/memory.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <uv.h>

/* It holds the last entries of the longest chain of proxies that makes sense. */
enum { FORWARDED_FOR_SIZE = 1024 };

struct WebSocketUpgrader {
    Transport *listener;
    uv_mutex_t lock; /* of the next two, which only the tick thread writes */
    WebSocketPolicy policy;
    uint32_t epoch;
};

static WebSocketPolicy policy_of(const Server *server)
{
    return websocket_policy_of(&server->settings, transport_address(server->transport));
}

WebSocketUpgrader *websocket_upgrader_create(const Server *server)
{
    WebSocketUpgrader *upgrader = allocate(1, sizeof *upgrader);
    upgrader->listener = server->websocket;
    upgrader->policy = policy_of(server);
    uv_mutex_init(&upgrader->lock);
    return upgrader;
}

void websocket_upgrader_destroy(WebSocketUpgrader *upgrader)
{
    uv_mutex_destroy(&upgrader->lock);
    free(upgrader);
}

void websocket_upgrader_update(WebSocketUpgrader *upgrader, const Server *server)
{
    const WebSocketPolicy policy = policy_of(server);
    if (websocket_policy_equal(&policy, &upgrader->policy))
        return;
    uv_mutex_lock(&upgrader->lock);
    upgrader->policy = policy;
    upgrader->epoch = websocket_listener_next_epoch(upgrader->listener);
    uv_mutex_unlock(&upgrader->lock);
}

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

typedef struct {
    Visitor visitor;
    char forwarded_for[FORWARDED_FOR_SIZE];
} VisitorHeaders;

/* Only the end of the list can be trusted, so it is the start that gives way. */
static void append_forwarded_for(char list[FORWARDED_FOR_SIZE], const char *value)
{
    const size_t length = strlen(value);
    const size_t used = strlen(list) + length + 2 > FORWARDED_FOR_SIZE ? 0 : strlen(list);
    if (length >= FORWARDED_FOR_SIZE)
        value += length - (FORWARDED_FOR_SIZE - 1);
    snprintf(list + used, FORWARDED_FOR_SIZE - used, "%s%s", used > 0 ? "," : "", value);
}

static enum MHD_Result note_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   const char *value)
{
    (void)kind;
    VisitorHeaders *headers = context;
    headers->visitor.relayed |= strncasecmp(name, "X-Forwarded-", 12) == 0 ||
                                strcasecmp(name, "Forwarded") == 0 ||
                                strcasecmp(name, "X-Real-IP") == 0 || strcasecmp(name, "Via") == 0;
    if (value && strcasecmp(name, "X-Forwarded-For") == 0) {
        append_forwarded_for(headers->forwarded_for, value);
        headers->visitor.forwarded_for = headers->forwarded_for;
    }
    return MHD_YES;
}

/* Returns NULL, and fills in the arrival's address and epoch; or returns why not. `rights` may be
 * NULL. */
static const char *judge(WebSocketUpgrader *upgrader, struct MHD_Connection *connection,
                         WebSocketArrival *arrival, VisitorRights *rights)
{
    const int socket =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    SocketAddress peer = {0}, local = {0};
    if (getpeername(socket, &peer.any, &(socklen_t){sizeof peer}) != 0 ||
        getsockname(socket, &local.any, &(socklen_t){sizeof local}) != 0)
        return "the connection has ended";
    VisitorHeaders headers = {
        .visitor = {socket_address_read(&peer.any), socket_address_read(&local.any),
                    header(connection, "Host"), .origin = header(connection, "Origin")}};
    MHD_get_connection_values(connection, MHD_HEADER_KIND, note_header, &headers);
    uv_mutex_lock(&upgrader->lock);
    const WebSocketPolicy policy = upgrader->policy;
    arrival->epoch = upgrader->epoch;
    uv_mutex_unlock(&upgrader->lock);
    if (rights)
        *rights = websocket_policy_rights(&policy, &headers.visitor);
    return websocket_policy_refusal(&policy, &headers.visitor, &arrival->address);
}

VisitorRights websocket_upgrader_rights(WebSocketUpgrader *upgrader,
                                        struct MHD_Connection *connection)
{
    VisitorRights rights = {0};
    judge(upgrader, connection, &(WebSocketArrival){0}, &rights);
    return rights;
}

/* The transport gets a descriptor of its own. libmicrohttpd then closes the first without shutting
 * the socket down, and forgets the connection. */
static void on_upgraded(void *context, struct MHD_Connection *connection, void *state,
                        const char *early, size_t early_size, MHD_socket socket,
                        struct MHD_UpgradeResponseHandle *handle)
{
    (void)state;
    WebSocketUpgrader *upgrader = context;
    WebSocketArrival arrival = {.socket = -1, .early_size = early_size};
    if (early_size <= sizeof arrival.early && !judge(upgrader, connection, &arrival, NULL) &&
        fcntl(socket, F_SETFL, O_NONBLOCK) == 0)
        arrival.socket = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (arrival.socket >= 0) {
        if (early_size > 0)
            memcpy(arrival.early, early, early_size);
        websocket_listener_hand_over(upgrader->listener, &arrival);
    }
    MHD_upgrade_action(handle, MHD_UPGRADE_ACTION_CLOSE);
}

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned code,
                               struct MHD_Response *response, const char *const headers[][2],
                               size_t header_count)
{
    if (!response)
        return MHD_NO;
    for (size_t i = 0; i < header_count; i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    const enum MHD_Result result = MHD_queue_response(connection, code, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned code, const char *why)
{
    static const char *const headers[][2] = {{"Content-Type", "text/plain; charset=utf-8"},
                                             {"X-Hawser-Refusal", "1"},
                                             {"X-Content-Type-Options", "nosniff"},
                                             {"Cache-Control", "no-store"},
                                             {"Allow", "GET"},
                                             {"Sec-WebSocket-Version", "13"}};
    char line[256];
    snprintf(line, sizeof line, "%s\n", why);
    return respond(connection, code,
                   MHD_create_response_from_buffer(strlen(line), line, MHD_RESPMEM_MUST_COPY),
                   headers, COUNT_OF(headers));
}

enum MHD_Result websocket_upgrader_serve(WebSocketUpgrader *upgrader,
                                         struct MHD_Connection *connection, const char *method,
                                         const char *version)
{
    const char *refusal = judge(upgrader, connection, &(WebSocketArrival){0}, NULL);
    if (refusal)
        return refuse(connection, MHD_HTTP_FORBIDDEN, refusal);
    if (strcmp(method, "GET") != 0)
        return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "a WebSocket is opened with GET");
    const char *upgrade = header(connection, "Upgrade");
    if (!upgrade || strcasecmp(upgrade, "websocket") != 0 || strcmp(version, "HTTP/1.1") != 0)
        return refuse(connection, MHD_HTTP_UPGRADE_REQUIRED,
                      "this address takes only WebSocket connections. A proxy must use HTTP/1.1, "
                      "and pass on the Upgrade and Connection headers");
    const char *websocket_version = header(connection, "Sec-WebSocket-Version");
    if (!websocket_version || strcmp(websocket_version, "13") != 0)
        return refuse(connection, MHD_HTTP_UPGRADE_REQUIRED, "it needs WebSocket version 13");
    const char *key = header(connection, "Sec-WebSocket-Key");
    char accept[WEBSOCKET_ACCEPT_SIZE];
    if (!key || !websocket_key_accept(key, accept))
        return refuse(connection, MHD_HTTP_BAD_REQUEST, "the Sec-WebSocket-Key is not valid");
    const char *const headers[][2] = {{"Upgrade", "websocket"}, {"Sec-WebSocket-Accept", accept}};
    return respond(connection, MHD_HTTP_SWITCHING_PROTOCOLS,
                   MHD_create_response_for_upgrade(on_upgraded, upgrader), headers,
                   COUNT_OF(headers));
}
