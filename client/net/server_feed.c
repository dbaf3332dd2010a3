#include "client/net/server_feed.h"

#include "protocol/transport/fetcher.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { REFRESH_SECONDS = 5, LIST_BYTES_MAX = 1 << 20, LIST_URL_SIZE = SERVER_ADDRESS_SIZE + 32 };

struct ServerFeed {
    ServerFeedStatus status;
    Fetcher *fetcher;
    char url[LIST_URL_SIZE];
    bool asking;
    double next_request;
    size_t failures; /* in a row */
};

static bool ends_with(const char *text, size_t length, const char *end)
{
    return length >= strlen(end) && strncmp(text + length - strlen(end), end, strlen(end)) == 0;
}

void server_feed_url(char *out, size_t size, const char *typed)
{
    size_t length = strcspn(typed, "?#");
    const bool has_path = strchr(typed + strcspn(typed, "/") + strlen("//"), '/') != NULL;
    if (has_path && (ends_with(typed, length, "/servers") || ends_with(typed, length, ".json"))) {
        text_copy(out, size, typed);
        return;
    }
    if (has_path && (ends_with(typed, length, "/play") || ends_with(typed, length, "/watch")))
        while (typed[length - 1] != '/')
            length--;
    text_format(out, size, "%.*s%sapi/v1/servers", (int)length, typed,
                ends_with(typed, length, "/") ? "" : "/");
}

ServerFeed *server_feed_create(const char *typed)
{
    ServerFeed *feed = allocate(1, sizeof *feed);
    feed->fetcher = fetcher_create();
    server_feed_url(feed->url, sizeof feed->url, typed);
    return feed;
}

void server_feed_destroy(ServerFeed *feed)
{
    if (!feed)
        return;
    fetcher_destroy(feed->fetcher);
    server_list_clear(&feed->status.list);
    free(feed);
}

/* Moves on to the site of the next server in the list, if that has one. */
static void try_another_site(ServerFeed *feed)
{
    const ServerList *list = &feed->status.list;
    const char *site = list->count > 0 ? list->items[feed->failures++ % list->count].url : "";
    if (site[0])
        server_feed_url(feed->url, sizeof feed->url, site);
}

static void take_result(ServerFeed *feed, const FetchResult *result)
{
    ServerFeedStatus *status = &feed->status;
    status->answered = true;
    status->trouble = result->ok ? (Error){0} : result->error;
    if (result->ok &&
        server_list_parse(&status->list, (ByteSpan){result->bytes, result->size}, &status->trouble))
        feed->failures = 0;
    else
        try_another_site(feed);
}

const ServerFeedStatus *server_feed_update(ServerFeed *feed, double now)
{
    if (!feed->asking && now >= feed->next_request) {
        fetcher_start(feed->fetcher, feed->url, LIST_BYTES_MAX);
        feed->asking = true;
    }
    const FetchResult *result = fetcher_poll(feed->fetcher);
    if (result) {
        take_result(feed, result);
        feed->asking = false;
        feed->next_request = now + REFRESH_SECONDS;
    }
    return &feed->status;
}
