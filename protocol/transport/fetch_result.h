/* What the fetchers of both platforms make of an answer. */
#pragma once

#include "protocol/transport/fetcher.h"

/* A whole answer. The result points to `bytes`. */
FetchResult fetch_answered(int status, const uint8_t *bytes, size_t size);
FetchResult fetch_too_large(size_t size_max);
FetchResult fetch_failed(const char *cause);
