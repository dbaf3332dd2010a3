/* A store's URL, taken apart so that its secrets can be kept out of messages. */
#pragma once

#include "shared/store/store.h"

typedef struct {
    char text[STORE_URL_SIZE];
    char shown[160];                 /* its host, port and database */
    char secrets[2][STORE_URL_SIZE]; /* the user's password, and that of the TLS key */
} StoreUrl;

bool store_url_parse(StoreUrl *url, const char *text, Error *error);
/* Makes an error of a message from libpq: on one line, without secrets, and naming the store. */
bool store_url_fail(const StoreUrl *url, ErrorCode code, const char *message, Error *error);
