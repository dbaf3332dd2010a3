#include "server/http/http_server.h"

#include "protocol/transport/native/socket_address.h"
#include "server/http/site.h"
#include "server/http/websocket_upgrade.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

#include <errno.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

/* A browser keeps up to six connections, and a class behind one router shares an address. */
enum { CONNECTIONS_MAX = 256, CONNECTIONS_PER_ADDRESS = 96, SILENCE_SECONDS = 10 };

struct HttpServer {
    struct MHD_Daemon *daemon;
    Site *site;
    Live *live;
    Address listener;
    WebSocketUpgrader *upgrader;
};

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  // NOLINTNEXTLINE(readability-non-const-parameter): MHD's type
                                  const char *upload, size_t *upload_size, void **state)
{
    (void)upload;
    (void)upload_size;
    (void)state;
    HttpServer *http = context;
    if (strcmp(path, "/ws") == 0)
        return websocket_upgrader_serve(http->upgrader, connection, method, version);
    return site_serve(http->site, connection, method, path,
                      websocket_upgrader_rights(http->upgrader, connection));
}

/* libmicrohttpd can make its own socket, but does not say why that failed. */
static bool start(HttpServer *http, Address address, unsigned per_address, Error *error)
{
    socklen_t size;
    SocketAddress name = socket_address_of(address, &size);
    char text[ADDRESS_TEXT_SIZE];
    const int listener = socket(name.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0)
        return error_set(error, "cannot make a socket: %s", strerror(errno));
    if (!address_is_ipv4(address)) /* so that [::] takes IPv4 too, whatever the system's default */
        setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, &name.any, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, &name.any, &size) != 0) {
        const char *cause = strerror(errno);
        error_set(error, "cannot listen on %s: %s", address_text(text, address), cause);
        close(listener);
        return false;
    }
    http->daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC |
            MHD_ALLOW_UPGRADE,
        0, NULL, NULL, on_request, http, MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)CONNECTIONS_MAX, MHD_OPTION_PER_IP_CONNECTION_LIMIT,
        per_address, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SILENCE_SECONDS, MHD_OPTION_END);
    if (!http->daemon)
        return error_set(error, "cannot start its thread");
    address.port = socket_address_read(&name.any).port;
    http->listener = address;
    log_line("web pages at http://%s/", address_text(text, address));
    return true;
}

bool http_server_address(const char *text, Address *address, Error *error)
{
    const char *colon = strrchr(text, ':');
    if (!colon || (colon != strchr(text, ':') && colon[-1] != ']'))
        return error_set(error, "\"%s\": give ADDR:PORT, such as 127.0.0.1:8080 or [::]:8080",
                         text);
    return address_resolve(text, 0, address, error);
}

HttpServer *http_server_create(Server *server, Error *error)
{
    HttpServer *http = allocate(1, sizeof *http);
    http->upgrader = websocket_upgrader_create(server);
    http->live = live_create(server);
    http->site = site_create(server, http->live, error);
    /* Behind a proxy, all visitors connect from its address. */
    const unsigned per_address =
        server->settings.trusted_proxies.count > 0 ? CONNECTIONS_MAX : CONNECTIONS_PER_ADDRESS;
    Address address = {0};
    if (http->site && http_server_address(server->settings.http, &address, error) &&
        start(http, address, per_address, error))
        return http;
    error_within(error, "http");
    http_server_destroy(http);
    return NULL;
}

void http_server_destroy(HttpServer *http)
{
    if (!http)
        return;
    if (http->daemon)
        MHD_stop_daemon(http->daemon);
    site_destroy(http->site);
    live_destroy(http->live);
    websocket_upgrader_destroy(http->upgrader);
    free(http);
}

void http_server_set_waker(HttpServer *http, void (*wake)(void *context), void *context)
{
    if (http)
        live_set_waker(http->live, wake, context);
}

bool http_server_is_idle(const HttpServer *http)
{
    return !http || live_is_idle(http->live);
}

Address http_server_listener(const HttpServer *http)
{
    return http ? http->listener : (Address){0};
}

void http_server_publish(HttpServer *http, const Server *server, const Metrics *metrics,
                         bool sleeping)
{
    if (http)
        site_publish(http->site, server, metrics, sleeping);
}

void http_server_update_admission(HttpServer *http, const Server *server)
{
    if (http)
        websocket_upgrader_update(http->upgrader, server);
}
