/* WebSocket URLs: ws://HOST[:PORT][/PATH], and the same with wss. */
#pragma once

#include "protocol/transport/address.h"

enum { URL_PATH_SIZE = 256 };

typedef struct {
    bool secure;               /* wss */
    char host[HOST_NAME_SIZE]; /* in lower case; an IPv6 address has no brackets */
    uint16_t port;
    char path[URL_PATH_SIZE]; /* "/ws" if the URL has none */
} WebSocketUrl;

/* Whether it has a scheme of any kind, and so is not HOST[:PORT]. */
bool address_is_url(const char *text);
bool websocket_url_parse(const char *text, WebSocketUrl *url, Error *error);
