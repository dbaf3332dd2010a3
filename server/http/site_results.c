#include "server/http/site_results.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

enum { CUP_DIGITS_MAX = 18 };

bool site_results_read(const WebPage *page, ResultQuery query, ResultList *list)
{
    query.is_public = true;
    return page->context->activity->hidden ||
           result_list_read(list, page->context->store, query, &(Error){0});
}

const char *site_results_parse_cup(const char *text, int64_t *cup)
{
    const size_t digits = strspn(text, "0123456789");
    *cup = digits <= CUP_DIGITS_MAX && digits > 0 ? strtoll(text, NULL, 10) : 0;
    return *cup != 0 ? text + digits : NULL;
}

static HttpReply send_replay(const WebPage *page, const StoredResult *result)
{
    Bytes replay;
    if (!store_result_replay(page->context->store, result, REPLAY_BYTES_MAX, &replay, &(Error){0}))
        return page_unreadable(page);
    return http_replay_reply(page->file, replay, "result", result->id, result->time_ms);
}

HttpReply site_results_download(const WebPage *page, ReplayDigest digest)
{
    ResultList found = {0};
    const ResultQuery query = {.replay = &digest, .limit = 1};
    HttpReply reply;
    if (!result_list_read(&found, page->context->store, query, &(Error){0}))
        reply = page_unreadable(page);
    else if (found.count == 0)
        reply = page_error(page, MHD_HTTP_NOT_FOUND, "No such replay",
                           "The server's host may have removed old results.");
    else
        reply = send_replay(page, &found.items[0]);
    result_list_clear(&found);
    return reply;
}
