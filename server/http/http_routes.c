#include "server/http/http_routes.h"

#include "server/http/api.h"
#include "server/http/front_page.h"
#include "server/http/leaderboard_page.h"
#include "server/http/results_page.h"
#include "server/http/site_results.h"
#include "server/http/standings_page.h"

#include <inttypes.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

static const double stalled_seconds = 2;

/* The first line is the verdict. Dropped log lines are reported, but are no failure. */
static HttpReply health(const WebPage *page)
{
    FILE *body = page->file;
    const ServerStats *stats = page->context->stats;
    const ServerStatus *status = &stats->status;
    HttpReply reply;
    if (!stats->sleeping && page->context->now - stats->posted > stalled_seconds)
        reply = http_text_reply(body, MHD_HTTP_SERVICE_UNAVAILABLE, "stalled");
    else if (status->draining)
        reply = http_text_reply(body, MHD_HTTP_SERVICE_UNAVAILABLE, "draining");
    else if (status->saves.failing)
        reply = http_text_reply(body, MHD_HTTP_SERVICE_UNAVAILABLE, "saves are failing");
    else
        reply = http_text_reply(body, MHD_HTTP_OK, stats->sleeping ? "resting" : "ok");
    if (status->saves.failing)
        fprintf(body, "records waiting: %zu\n", status->saves.waiting);
    if (status->saves.lost > 0)
        fprintf(body, "records lost: %" PRIu64 "\n", status->saves.lost);
    if (status->dropped_log_lines > 0)
        fprintf(body, "log lines dropped: %" PRIu64 "\n", status->dropped_log_lines);
    return reply;
}

static HttpReply status(const WebPage *page)
{
    json_t *json = status_json(&page->context->stats->status);
    json_dumpf(json, page->file, JSON_INDENT(2));
    json_decref(json);
    fputc('\n', page->file);
    return (HttpReply){.code = MHD_HTTP_OK, .type = "application/json"};
}

static HttpReply metrics(const WebPage *page)
{
    metrics_write(page->file, &page->context->stats->metrics, &page->context->stats->status);
    return (HttpReply){.code = MHD_HTTP_OK, .type = "text/plain; version=0.0.4; charset=utf-8"};
}

static HttpReply no_such_record(const WebPage *page)
{
    return page_error(page, MHD_HTTP_NOT_FOUND, "No such record",
                      "The record may have been beaten. Only each player's best is kept.");
}

static HttpReply download(const WebPage *page)
{
    ReplayDigest digest;
    if (replay_digest_parse(page->rest, &digest))
        return site_results_download(page, digest);
    RecordStore *store = page->context->store;
    char *suffix;
    const int64_t id = strtoll(page->rest, &suffix, 10);
    Record record;
    Bytes replay;
    Error error;
    if (strcmp(suffix, REPLAY_SUFFIX) != 0)
        return no_such_record(page);
    if (!store_find(store, id, &record, &error))
        return error.code == ERROR_NOT_FOUND ? no_such_record(page) : page_unreadable(page);
    if (!store_replay(store, &record, REPLAY_BYTES_MAX, &replay, &error))
        return page_unreadable(page);
    return http_replay_reply(page->file, replay, "record", id, record.time_ms);
}

static HttpReply game(const WebPage *page)
{
    HttpReply reply;
    if (web_root_open_page(page->context->web_root, page->request, &reply))
        return reply;
    return page_error(page, MHD_HTTP_NOT_FOUND, "The browser game is not installed",
                      "This server was built without the browser game. Its host can build it with "
                      "\u201C./run web\u201D, install Hawser's packages, or name its folder with "
                      "--web-root. The desktop game can join as it is.");
}

static HttpReply asset(const WebPage *page)
{
    HttpReply reply;
    return web_root_open_asset(page->context->web_root, page->rest, page->request, &reply)
               ? reply
               : page_not_found(page);
}

static HttpReply broadcast(const WebPage *page)
{
    const HttpRequest *request = page->request;
    return live_answer(page->context->live, request->path, request->may_watch, page->file);
}

static HttpReply script(const WebPage *page)
{
    page_write_static(page, "live");
    return (HttpReply){.code = MHD_HTTP_OK, .type = "text/javascript; charset=utf-8"};
}

static HttpReply icon(const WebPage *page)
{
    page_write_static(page, "hawser");
    return (HttpReply){.code = MHD_HTTP_OK, .type = "image/svg+xml"};
}

typedef enum {
    ROUTE_PREFIX = 1 << 0, /* any path that starts so */
    ROUTE_READS_STORE = 1 << 1,
    ROUTE_CROSS_ORIGIN = 1 << 2,
} RouteFlag;

typedef struct {
    const char *path;
    HttpReply (*answer)(const WebPage *page);
    unsigned flags;
} HttpRoute;

/* The first that matches answers. */
static const HttpRoute routes[] = {
    {"/", front_page, ROUTE_READS_STORE},
    {"/room-cards", front_page_rooms, 0},
    {"/courses/", leaderboard_page, ROUTE_PREFIX | ROUTE_READS_STORE},
    {"/daily", leaderboard_daily_page, ROUTE_READS_STORE},
    {"/search", leaderboard_search_page, ROUTE_READS_STORE},
    {"/results", results_page, ROUTE_READS_STORE},
    {"/results/", results_cup_page, ROUTE_PREFIX | ROUTE_READS_STORE},
    {"/standings", standings_page, 0},
    {"/replays/", download, ROUTE_PREFIX | ROUTE_READS_STORE | ROUTE_CROSS_ORIGIN},
    {"/live.js", script, 0},
    {LIVE_PREFIX, broadcast, ROUTE_PREFIX | ROUTE_CROSS_ORIGIN},
    {"/icon.svg", icon, 0},
    {"/play", game, 0},
    {"/watch", game, 0},
    {"/assets/", asset, ROUTE_PREFIX},
    {"/api/v1/rooms", api_rooms, ROUTE_CROSS_ORIGIN},
    {"/api/v1/servers", api_servers, ROUTE_READS_STORE | ROUTE_CROSS_ORIGIN},
    {"/api/v1/boards", api_boards, ROUTE_READS_STORE | ROUTE_CROSS_ORIGIN},
    {"/api/v1/boards/", api_board, ROUTE_PREFIX | ROUTE_READS_STORE | ROUTE_CROSS_ORIGIN},
    {"/api/v1/results", api_results, ROUTE_READS_STORE | ROUTE_CROSS_ORIGIN},
    {"/api/v1/heats", api_heats, ROUTE_READS_STORE | ROUTE_CROSS_ORIGIN},
    {"/api/v1/cups", api_cups, ROUTE_READS_STORE | ROUTE_CROSS_ORIGIN},
    {"/api/v1/cups/", api_cup, ROUTE_PREFIX | ROUTE_READS_STORE | ROUTE_CROSS_ORIGIN},
    {"/api/", api_not_found, ROUTE_PREFIX | ROUTE_CROSS_ORIGIN},
    {"/healthz", health, 0},
    {"/status.json", status, 0},
    {"/metrics", metrics, 0},
    {"", page_not_found, ROUTE_PREFIX},
};

static const HttpRoute *route_of(const char *path)
{
    const HttpRoute *route = routes;
    while (strncmp(path, route->path, strlen(route->path) + !(route->flags & ROUTE_PREFIX)) != 0)
        route++;
    return route;
}

bool http_routes_read_store(const char *path)
{
    return route_of(path)->flags & ROUTE_READS_STORE;
}

HttpReply http_routes_answer(const HttpContext *context, const HttpRequest *request, FILE *body)
{
    if (strcmp(request->method, "GET") != 0 && strcmp(request->method, "HEAD") != 0)
        return http_text_reply(body, MHD_HTTP_METHOD_NOT_ALLOWED, "These pages are read-only.");
    const HttpRoute *route = route_of(request->path);
    const WebPage page = page_open(context, request, request->path + strlen(route->path), body);
    HttpReply reply = route->answer(&page);
    reply.cross_origin = route->flags & ROUTE_CROSS_ORIGIN;
    return reply;
}
