/* The keys of WebSocket's opening handshake (RFC 6455, section 4). They prove only that the other
 * end understood the request. */
#pragma once

#include <stdbool.h>

enum { WEBSOCKET_KEY_SIZE = 25, WEBSOCKET_ACCEPT_SIZE = 29 }; /* the NUL included */

/* A random Sec-WebSocket-Key. */
void websocket_key_generate(char key[WEBSOCKET_KEY_SIZE]);
/* The Sec-WebSocket-Accept that answers `key`. Fails unless that is 16 bytes in base64. */
bool websocket_key_accept(const char *key, char accept[WEBSOCKET_ACCEPT_SIZE]);
