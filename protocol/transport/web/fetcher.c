#include "protocol/transport/fetch_result.h"
#include "shared/base/memory.h"

#include <emscripten.h>
#include <stdlib.h>

/* What request_status gives in place of an HTTP status. */
enum { UNDER_WAY = 0, NO_ANSWER = -1, TOO_LARGE = -2 };

struct Fetcher {
    bool under_way;
    size_t size_max;
    uint8_t *body;
    FetchResult result;
};

/* The page keeps each fetcher's request in a map, under the fetcher's address. The browser's
 * cache is left out, since it would add its own age to a proxy's. */
/* clang-format off */
EM_JS(void, request_start, (const Fetcher *key, const char *url, size_t size_max, int seconds), {
    const request = {status: 0, size: 0, chunks: [], control: new AbortController()};
    Module.requests = Module.requests || new Map();
    Module.requests.set(key, request);
    const timer = setTimeout(() => request.control.abort(), 1000 * seconds);
    const read = (response, reader) => reader.read().then((part) => {
        if (part.done)
            return response.status;
        request.size += part.value.length;
        if (request.size > size_max) {
            request.control.abort();
            return response.ok ? -2 : response.status;
        }
        request.chunks.push(part.value);
        return read(response, reader);
    });
    fetch(UTF8ToString(url), {cache: "no-store", signal: request.control.signal})
        .then((response) => read(response, response.body.getReader()))
        .catch(() => -1)
        .then((status) => {
            clearTimeout(timer);
            request.status = status;
        });
})

EM_JS(int, request_status, (const Fetcher *key), {
    return Module.requests.get(key).status;
})

EM_JS(size_t, request_size, (const Fetcher *key), {
    return Module.requests.get(key).chunks.reduce((size, chunk) => size + chunk.length, 0);
})

EM_JS(void, request_copy, (const Fetcher *key, uint8_t *body), {
    for (const chunk of Module.requests.get(key).chunks) {
        HEAPU8.set(chunk, body);
        body += chunk.length;
    }
})

EM_JS(void, request_end, (const Fetcher *key), {
    const request = Module.requests.get(key);
    if (!request.status)
        request.control.abort();
    Module.requests.delete(key);
})
/* clang-format on */

static void end_request(Fetcher *fetcher)
{
    if (fetcher->under_way)
        request_end(fetcher);
    fetcher->under_way = false;
}

Fetcher *fetcher_create(void)
{
    return allocate(1, sizeof(Fetcher));
}

void fetcher_destroy(Fetcher *fetcher)
{
    if (!fetcher)
        return;
    end_request(fetcher);
    free(fetcher->body);
    free(fetcher);
}

void fetcher_start(Fetcher *fetcher, const char *url, size_t size_max)
{
    end_request(fetcher);
    free(fetcher->body);
    *fetcher = (Fetcher){.under_way = true, .size_max = size_max};
    request_start(fetcher, url, size_max, FETCH_TIMEOUT_SECONDS);
}

const FetchResult *fetcher_poll(Fetcher *fetcher)
{
    const int status = fetcher->under_way ? request_status(fetcher) : UNDER_WAY;
    if (status == UNDER_WAY)
        return NULL;
    if (status == NO_ANSWER) {
        fetcher->result = fetch_failed("the server does not answer");
    } else if (status == TOO_LARGE) {
        fetcher->result = fetch_too_large(fetcher->size_max);
    } else {
        const size_t size = request_size(fetcher);
        fetcher->body = allocate(size + 1, 1);
        request_copy(fetcher, fetcher->body);
        fetcher->result = fetch_answered(status, fetcher->body, size);
    }
    end_request(fetcher);
    return &fetcher->result;
}
