#include "protocol/transport/fetch_result.h"
#include "shared/base/memory.h"
#include "shared/platform/job.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { REDIRECTS_MAX = 3 };

typedef struct {
    CURL *curl; /* NULL once the next request has taken it */
    char *url;
    uint8_t *body;
    size_t size, capacity, size_max;
    bool too_large;
    FetchResult result;
} Transfer;

struct Fetcher {
    Job *job;
    bool told;
};

static size_t take_bytes(char *bytes, size_t one, size_t count, void *context)
{
    (void)one;
    Transfer *transfer = context;
    transfer->too_large = count > transfer->size_max - transfer->size;
    if (transfer->too_large || count == 0)
        return 0;
    transfer->body = reserve(transfer->body, &transfer->capacity, transfer->size + count, 1);
    memcpy(transfer->body + transfer->size, bytes, count);
    transfer->size += count;
    return count;
}

static int is_cancelled(void *context, curl_off_t to_get, curl_off_t got, curl_off_t to_send,
                        curl_off_t sent)
{
    (void)context, (void)to_get, (void)got, (void)to_send, (void)sent;
    return atomic_load(job_cancel_flag());
}

static void start_library(void)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
}

static CURL *open_handle(void)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, start_library);
    CURL *curl = curl_easy_init();
    if (!curl)
        return NULL;
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)REDIRECTS_MAX);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)FETCH_TIMEOUT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "Hawser");
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_bytes);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_cancelled);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    return curl;
}

static CURLcode perform(Transfer *transfer, long *status)
{
    if (!transfer->curl)
        transfer->curl = open_handle();
    if (!transfer->curl)
        return CURLE_FAILED_INIT;
    curl_easy_setopt(transfer->curl, CURLOPT_URL, transfer->url);
    curl_easy_setopt(transfer->curl, CURLOPT_WRITEDATA, transfer);
    const CURLcode code = curl_easy_perform(transfer->curl);
    curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, status);
    return code;
}

static void run_transfer(void *data)
{
    Transfer *transfer = data;
    long status = 0;
    const CURLcode code = perform(transfer, &status);
    if (code == CURLE_OK || (transfer->too_large && status != 200))
        transfer->result = fetch_answered((int)status, transfer->body, transfer->size);
    else if (transfer->too_large)
        transfer->result = fetch_too_large(transfer->size_max);
    else
        transfer->result = fetch_failed(curl_easy_strerror(code));
}

static void clear_transfer(void *data)
{
    Transfer *transfer = data;
    curl_easy_cleanup(transfer->curl);
    free(transfer->url);
    free(transfer->body);
}

Fetcher *fetcher_create(void)
{
    return allocate(1, sizeof(Fetcher));
}

void fetcher_destroy(Fetcher *fetcher)
{
    if (fetcher)
        job_release(&fetcher->job);
    free(fetcher);
}

void fetcher_start(Fetcher *fetcher, const char *url, size_t size_max)
{
    static const JobKind kind = {.work = run_transfer, .clear = clear_transfer};
    Transfer *transfer = allocate(1, sizeof *transfer);
    *transfer = (Transfer){.url = string_copy(url), .size_max = size_max};
    Transfer *last = job_result(fetcher->job);
    if (last) {
        transfer->curl = last->curl;
        last->curl = NULL;
    }
    job_release(&fetcher->job);
    fetcher->told = false;
    fetcher->job = job_start(&kind, transfer);
}

const FetchResult *fetcher_poll(Fetcher *fetcher)
{
    const Transfer *transfer = fetcher->told ? NULL : job_result(fetcher->job);
    if (!transfer)
        return NULL;
    fetcher->told = true;
    return &transfer->result;
}
