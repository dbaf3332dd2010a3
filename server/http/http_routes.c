#include "server/http/http_routes.h"

#include "server/http/leaderboard_page.h"

#include <inttypes.h>
#include <microhttpd.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const double stalled_seconds = 2;

static HttpReply text_reply(FILE *body, unsigned code, const char *text)
{
    rewind(body); /* discards any part of a page that was written */
    fprintf(body, "%s\n", text);
    return (HttpReply){.code = code, .type = "text/plain; charset=utf-8"};
}

static HttpReply not_found(FILE *body)
{
    return text_reply(body, MHD_HTTP_NOT_FOUND,
                      "There is no such page. The record may have been beaten.");
}

/* The store's own error names paths, which are not for the public. */
static HttpReply unreadable(FILE *body)
{
    return text_reply(body, MHD_HTTP_SERVICE_UNAVAILABLE, "The records cannot be read.");
}

/* The first line is the verdict. Dropped log lines are reported, but are no failure. */
static HttpReply health(const HttpContext *context, FILE *body)
{
    const ServerStats *stats = context->stats;
    const ServerStatus *status = &stats->status;
    HttpReply reply;
    if (!stats->sleeping && context->now - stats->posted > stalled_seconds)
        reply = text_reply(body, MHD_HTTP_SERVICE_UNAVAILABLE, "stalled");
    else if (status->saves.failing)
        reply = text_reply(body, MHD_HTTP_SERVICE_UNAVAILABLE, "saves are failing");
    else
        reply = text_reply(body, MHD_HTTP_OK, stats->sleeping ? "resting" : "ok");
    if (status->saves.failing)
        fprintf(body, "records waiting: %zu\n", status->saves.waiting);
    if (status->saves.lost > 0)
        fprintf(body, "records lost: %" PRIu64 "\n", status->saves.lost);
    if (status->dropped_log_lines > 0)
        fprintf(body, "log lines dropped: %" PRIu64 "\n", status->dropped_log_lines);
    return reply;
}

static HttpReply status(const HttpContext *context, FILE *body)
{
    json_t *json = status_json(&context->stats->status);
    json_dumpf(json, body, JSON_INDENT(2));
    json_decref(json);
    fputc('\n', body);
    return (HttpReply){.code = MHD_HTTP_OK, .type = "application/json"};
}

static HttpReply boards(const HttpContext *context, const CourseHash *course, FILE *body)
{
    size_t shown;
    Error error;
    if (!leaderboard_page_write(body, &context->stats->status, context->store, course, &shown,
                                &error))
        return unreadable(body);
    if (course && shown == 0)
        return not_found(body);
    return (HttpReply){.code = MHD_HTTP_OK, .type = "text/html; charset=utf-8"};
}

static HttpReply course_boards(const HttpContext *context, const char *hex, FILE *body)
{
    CourseHash course;
    const size_t length = strlen(hex);
    if (length != COURSE_HASH_TEXT_SIZE - 1 ||
        sodium_hex2bin(course.bytes, sizeof course.bytes, hex, length, NULL, NULL, NULL) != 0)
        return not_found(body);
    return boards(context, &course, body);
}

static HttpReply download(const HttpContext *context, const char *name, FILE *body)
{
    char *suffix;
    const int64_t id = strtoll(name, &suffix, 10);
    Record record;
    Bytes replay;
    Error error;
    if (strcmp(suffix, REPLAY_SUFFIX) != 0)
        return not_found(body);
    if (!store_find(context->store, id, &record, &error))
        return error.code == ERROR_NOT_FOUND ? not_found(body) : unreadable(body);
    if (!store_replay(context->store, &record, REPLAY_BYTES_MAX, &replay, &error))
        return unreadable(body);
    fwrite(replay.data, 1, replay.size, body);
    free(replay.data);
    /* The file's name holds no text from a player or a map, so it needs no escaping. */
    HttpReply reply = {.code = MHD_HTTP_OK, .type = "application/octet-stream"};
    snprintf(reply.disposition, sizeof reply.disposition,
             "attachment; filename=\"record-%" PRId64 "-%" PRIu32 "ms" REPLAY_SUFFIX "\"", id,
             record.time_ms);
    return reply;
}

static HttpReply game_page(const HttpContext *context, const HttpRequest *request, FILE *body)
{
    HttpReply reply;
    if (web_root_open_page(context->web_root, request, &reply))
        return reply;
    return text_reply(body, MHD_HTTP_NOT_FOUND,
                      "This server was built without the browser game. Its host can build it with "
                      "\"./run web\", or name its folder with --web-root.");
}

static const char *after_prefix(const char *path, const char *prefix)
{
    return strncmp(path, prefix, strlen(prefix)) == 0 ? path + strlen(prefix) : NULL;
}

bool http_routes_read_store(const char *path)
{
    return strcmp(path, "/") == 0 || after_prefix(path, "/courses/") ||
           after_prefix(path, "/replays/");
}

HttpReply http_routes_answer(const HttpContext *context, const HttpRequest *request, FILE *body)
{
    const char *method = request->method, *path = request->path;
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        return text_reply(body, MHD_HTTP_METHOD_NOT_ALLOWED, "These pages are read-only.");
    if (strcmp(path, "/") == 0)
        return boards(context, NULL, body);
    if (strcmp(path, "/healthz") == 0)
        return health(context, body);
    if (strcmp(path, "/status.json") == 0)
        return status(context, body);
    if (strcmp(path, "/metrics") == 0) {
        metrics_write(body, &context->stats->metrics, &context->stats->status);
        return (HttpReply){.code = MHD_HTTP_OK, .type = "text/plain; version=0.0.4; charset=utf-8"};
    }
    if (strcmp(path, "/play") == 0 || strcmp(path, "/watch") == 0)
        return game_page(context, request, body);
    const char *asset = after_prefix(path, "/assets/");
    HttpReply reply;
    if (asset && web_root_open_asset(context->web_root, asset, request, &reply))
        return reply;
    const char *course = after_prefix(path, "/courses/"), *replay = after_prefix(path, "/replays/");
    if (course)
        return course_boards(context, course, body);
    return replay ? download(context, replay, body) : not_found(body);
}
