#include "server/http/http_server.h"

#include "server/http/http_routes.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"
#include "shared/platform/log.h"
#include "shared/store/sqlite/sqlite_store.h"

#include <errno.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

enum { CONNECTIONS_MAX = 64, CONNECTIONS_PER_ADDRESS = 16, SILENCE_SECONDS = 10 };

struct HttpServer {
    struct MHD_Daemon *daemon;
    RecordStore *store;
    uv_mutex_t store_lock; /* one page is made at a time, so pages cost one core at most */
    uv_mutex_t lock;       /* held only to copy `stats` */
    ServerStats stats;
};

static enum MHD_Result send_reply(struct MHD_Connection *connection, const HttpReply *reply,
                                  char *body, size_t size)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, body, MHD_RESPMEM_MUST_FREE);
    if (!response) {
        free(body);
        return MHD_NO;
    }
    const char *const headers[][2] = {
        {"Content-Type", reply->type},
        {"Allow", "GET, HEAD"},
        {"Cache-Control", "no-store"},
        {"Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; "
                                    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "no-referrer"},
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    if (reply->disposition[0])
        MHD_add_response_header(response, "Content-Disposition", reply->disposition);
    const enum MHD_Result result = MHD_queue_response(connection, reply->code, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  // NOLINTNEXTLINE(readability-non-const-parameter): MHD's type
                                  const char *upload, size_t *upload_size, void **state)
{
    (void)version;
    (void)upload;
    (void)upload_size;
    (void)state;
    HttpServer *http = context;
    uv_mutex_lock(&http->lock);
    ServerStats stats = http->stats;
    uv_mutex_unlock(&http->lock);
    stats.status.dropped_log_lines = log_dropped(); /* it can rise while the server sleeps */

    char *body = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&body, &size);
    if (!file)
        return MHD_NO;
    const HttpContext http_context = {&stats, http->store, clock_seconds()};
    const bool reads_store = http_routes_read_store(path);
    if (reads_store)
        uv_mutex_lock(&http->store_lock);
    const HttpReply reply = http_routes_answer(&http_context, method, path, file);
    if (reads_store)
        uv_mutex_unlock(&http->store_lock);
    if (fclose(file) == 0)
        return send_reply(connection, &reply, body, size);
    free(body);
    return MHD_NO;
}

/* libmicrohttpd can make its own socket, but does not say why that failed. */
static bool start(HttpServer *http, Address address, Error *error)
{
    struct sockaddr_in name = {.sin_family = AF_INET,
                               .sin_port = htons(address.port),
                               .sin_addr = {address_ipv4(address)}};
    socklen_t size = sizeof name;
    char text[ADDRESS_TEXT_SIZE];
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0)
        return error_set(error, "cannot make a socket: %s", strerror(errno));
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, (struct sockaddr *)&name, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&name, &size) != 0) {
        const char *cause = strerror(errno);
        error_set(error, "cannot listen on %s: %s", address_text(text, address), cause);
        close(listener);
        return false;
    }
    http->daemon =
        MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC,
                         0, NULL, NULL, on_request, http, MHD_OPTION_LISTEN_SOCKET, listener,
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)CONNECTIONS_MAX,
                         MHD_OPTION_PER_IP_CONNECTION_LIMIT, (unsigned)CONNECTIONS_PER_ADDRESS,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SILENCE_SECONDS, MHD_OPTION_END);
    if (!http->daemon)
        return error_set(error, "cannot start its thread");
    address.port = ntohs(name.sin_port);
    log_line("web pages at http://%s/", address_text(text, address));
    return true;
}

bool http_server_address(const char *text, Address *address, Error *error)
{
    if (!strchr(text, ':'))
        return error_set(error, "\"%s\": give ADDR:PORT, such as 127.0.0.1:8080", text);
    return address_resolve(text, 0, address, error) && address_require_ipv4(*address, error);
}

HttpServer *http_server_create(const Server *server, Error *error)
{
    HttpServer *http = allocate(1, sizeof *http);
    uv_mutex_init(&http->lock);
    uv_mutex_init(&http->store_lock);
    http_server_publish(http, server, &(Metrics){0}, false);
    http->store = sqlite_store_open(server->data, STORE_READ, error);
    Address address = {0};
    if (http->store && http_server_address(server->settings.http, &address, error) &&
        start(http, address, error))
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
    store_close(http->store);
    uv_mutex_destroy(&http->lock);
    uv_mutex_destroy(&http->store_lock);
    free(http);
}

void http_server_publish(HttpServer *http, const Server *server, const Metrics *metrics,
                         bool sleeping)
{
    if (!http)
        return;
    const ServerStats stats = {status_of(server), *metrics, clock_seconds(), sleeping};
    /* A reader may hold the lock while preempted. A tick does not wait for it: the next will
     * publish. */
    if (sleeping)
        uv_mutex_lock(&http->lock);
    else if (uv_mutex_trylock(&http->lock) != 0)
        return;
    http->stats = stats;
    uv_mutex_unlock(&http->lock);
}
