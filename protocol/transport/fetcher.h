/* HTTP GET that never waits: libcurl on a job's thread, or a browser's own fetch. A fetcher has one
 * request under way at a time, and keeps its connection for the next. */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { FETCH_TIMEOUT_SECONDS = 10 };

typedef struct {
    bool ok;    /* the status is 200, and all of the body is here */
    int status; /* 0 if the server did not answer */
    const uint8_t *bytes;
    size_t size;
    /* Unless ok: the cause, without the URL. The code is ERROR_NOT_FOUND for 404 and 410,
     * ERROR_REFUSED for 401 and 403, ERROR_TOO_LARGE past the limit, and otherwise ERROR_IO. */
    Error error;
} FetchResult;

typedef struct Fetcher Fetcher;

Fetcher *fetcher_create(void);
/* `fetcher` may be NULL. */
void fetcher_destroy(Fetcher *fetcher);

/* Asks for an http:// or https:// URL, and abandons the request before it. */
void fetcher_start(Fetcher *fetcher, const char *url, size_t size_max);
/* The result, once: NULL before it has come, and afterwards. It lasts until the next start. */
const FetchResult *fetcher_poll(Fetcher *fetcher);
