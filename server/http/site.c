#include "server/http/site.h"

#include "server/http/http_routes.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"
#include "shared/platform/log.h"
#include "shared/store/native/store_open.h"

#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

struct Site {
    Live *live;
    WebRoot web_root;
    char public_url[PUBLIC_URL_SIZE];
    RecordStore *store;
    uv_mutex_t store_lock; /* one page is made at a time, so pages cost one core at most */
    uv_mutex_t lock;       /* held only to copy `stats` and `activity` */
    ServerStats stats;
    Activity activity;
    double activity_due; /* when it is next read, by clock_seconds */
};

static const char page_policy[] =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; "
    "img-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
/* Safari before 15.4 does not count a WebSocket as 'self'. */
static const char game_policy[] =
    "default-src 'self' blob: data:; script-src 'self' 'wasm-unsafe-eval'; "
    "style-src 'self' 'unsafe-inline'; connect-src 'self' blob: data: ws: wss:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

static void add_headers(struct MHD_Response *response, const HttpReply *reply)
{
    static const char *const cache_controls[] = {
        [CACHE_NEVER] = "no-store",
        [CACHE_REVALIDATE] = "no-cache",
        [CACHE_FOR_A_SECOND] = "public, max-age=1",
        [CACHE_FOR_EVER] = "public, max-age=31536000, immutable",
    };
    const char *const headers[][2] = {
        {"Content-Type", reply->type},
        {"Allow", "GET, HEAD"},
        {"Cache-Control", cache_controls[reply->cache]},
        {"Content-Security-Policy", reply->is_game ? game_policy : page_policy},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "no-referrer"},
        {"Content-Disposition", reply->disposition[0] ? reply->disposition : NULL},
        {"Access-Control-Allow-Origin", reply->cross_origin ? "*" : NULL},
        {"Access-Control-Expose-Headers",
         reply->total[0] || reply->link[0] ? "Link, X-Total-Count" : NULL},
        {"Link", reply->link[0] ? reply->link : NULL},
        {"X-Total-Count", reply->total[0] ? reply->total : NULL},
        {"Content-Encoding", reply->file.gzipped ? "gzip" : NULL},
        {"Vary", reply->file.open ? "Accept-Encoding" : NULL},
        {"ETag", reply->file.open ? reply->file.etag : NULL},
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (headers[i][1])
            MHD_add_response_header(response, headers[i][0], headers[i][1]);
}

/* Takes over the body, and the reply's file. */
static enum MHD_Result send_reply(struct MHD_Connection *connection, const HttpReply *reply,
                                  char *body, size_t size)
{
    struct MHD_Response *response =
        reply->file.open ? MHD_create_response_from_fd64(reply->file.size, reply->file.descriptor)
                         : MHD_create_response_from_buffer(size, body, MHD_RESPMEM_MUST_FREE);
    if (!response || reply->file.open)
        free(body);
    if (!response && reply->file.open)
        close(reply->file.descriptor);
    if (!response)
        return MHD_NO;
    add_headers(response, reply);
    const enum MHD_Result result = MHD_queue_response(connection, reply->code, response);
    MHD_destroy_response(response);
    return result;
}

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static const char *argument(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
}

static HttpReply answer(Site *site, const HttpRequest *request, FILE *body)
{
    uv_mutex_lock(&site->lock);
    ServerStats stats = site->stats;
    Activity activity = activity_copy(&site->activity);
    uv_mutex_unlock(&site->lock);
    stats.status.dropped_log_lines = log_dropped(); /* it can rise while the server sleeps */

    const HttpContext context = {.stats = &stats,
                                 .activity = &activity,
                                 .store = site->store,
                                 .live = site->live,
                                 .web_root = &site->web_root,
                                 .public_url = site->public_url[0] ? site->public_url : NULL,
                                 .now = clock_seconds()};
    const bool reads_store = http_routes_read_store(request->path);
    if (reads_store)
        uv_mutex_lock(&site->store_lock);
    const HttpReply reply = http_routes_answer(&context, request, body);
    if (reads_store)
        uv_mutex_unlock(&site->store_lock);
    activity_clear(&activity);
    return reply;
}

enum MHD_Result site_serve(Site *site, struct MHD_Connection *connection, const char *method,
                           const char *path, VisitorRights rights)
{
    const HttpRequest request = {.method = method,
                                 .path = path,
                                 .host = header(connection, "Host"),
                                 .accept_encoding = header(connection, "Accept-Encoding"),
                                 .if_none_match = header(connection, "If-None-Match"),
                                 .search = argument(connection, "q"),
                                 .page = argument(connection, "page"),
                                 .limit = argument(connection, "limit"),
                                 .offset = argument(connection, "offset"),
                                 .room = argument(connection, "room"),
                                 .cup = argument(connection, "cup"),
                                 .heat = argument(connection, "heat"),
                                 .view = argument(connection, "view"),
                                 .may_join = rights.may_join,
                                 .may_watch = rights.may_watch};
    char *body = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&body, &size);
    if (!file)
        return MHD_NO;
    const HttpReply reply = answer(site, &request, file);
    if (fclose(file) == 0 || reply.file.open)
        return send_reply(connection, &reply, body, size);
    free(body);
    return MHD_NO;
}

static bool have_same_rooms(const ServerStatus *a, const ServerStatus *b)
{
    if (a->room_count != b->room_count)
        return false;
    for (size_t i = 0; i < a->room_count; i++) {
        const RoomStatus *x = &a->rooms[i], *y = &b->rooms[i];
        if (strcmp(x->name, y->name) != 0 || strcmp(x->course, y->course) != 0 ||
            x->players != y->players || x->spectators != y->spectators ||
            x->server_bots != y->server_bots)
            return false;
    }
    return true;
}

/* Listing the players costs by their number, so a crowd's list may grow up to a second old. Pages
 * pair it with the status room by room, so it is made again whenever that changes. */
static void update_activity(Site *site, const Server *server, const ServerStats *stats)
{
    static const double seconds_per_client = 0.01;
    if (!stats->sleeping && stats->posted < site->activity_due &&
        have_same_rooms(&stats->status, &site->stats.status) &&
        site->activity.hidden == server->settings.password.set)
        return;
    activity_read(&site->activity, server);
    site->activity_due = stats->posted + min_real(server->joined * seconds_per_client, 1);
}

void site_publish(Site *site, const Server *server, const Metrics *metrics, bool sleeping)
{
    const ServerStats stats = {status_of(server), *metrics, clock_seconds(), sleeping};
    /* A reader may hold the lock while preempted. A tick does not wait for it: the next will
     * publish. */
    if (sleeping)
        uv_mutex_lock(&site->lock);
    else if (uv_mutex_trylock(&site->lock) != 0)
        return;
    update_activity(site, server, &stats);
    site->stats = stats;
    uv_mutex_unlock(&site->lock);
}

Site *site_create(const Server *server, Live *live, Error *error)
{
    RecordStore *store = store_open(server->data, server->store_url, STORE_READ, error);
    if (!store)
        return NULL;
    Site *site = allocate(1, sizeof *site);
    site->store = store;
    if (server->settings.public_url)
        text_copy(site->public_url, sizeof site->public_url, server->settings.public_url);
    site->live = live;
    site->web_root = web_root_find(server->settings.web_root);
    if (server->settings.web_root && !web_root_has_game(&site->web_root))
        log_line("warning: %s has no play.html, so browsers cannot play: \"./run web\" builds it",
                 site->web_root.folder);
    uv_mutex_init(&site->lock);
    uv_mutex_init(&site->store_lock);
    site_publish(site, server, &(Metrics){0}, false);
    return site;
}

void site_destroy(Site *site)
{
    if (!site)
        return;
    activity_clear(&site->activity);
    store_close(site->store);
    uv_mutex_destroy(&site->lock);
    uv_mutex_destroy(&site->store_lock);
    free(site);
}
