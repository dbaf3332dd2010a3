#include "protocol/transport/websocket_url.h"

#include "shared/base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

bool address_is_url(const char *text)
{
    return strstr(text, "://") != NULL;
}

/* The parts go into a request's lines as they are. */
static bool is_visible_ascii(const char *text)
{
    while (*text > ' ' && *text <= '~')
        text++;
    return *text == '\0';
}

bool websocket_url_parse(const char *text, WebSocketUrl *url, Error *error)
{
    const bool secure = strncasecmp(text, "wss://", 6) == 0;
    if (!secure && strncasecmp(text, "ws://", 5) != 0)
        return error_set(
            error, "\"%s\" is not a game's address: give HOST:PORT or ws://HOST:PORT/ws", text);
    const char *authority = text + (secure ? 6 : 5);
    const size_t length = strcspn(authority, "/");
    const char *path = authority + length;
    if (length >= HOST_NAME_SIZE || strlen(path) >= URL_PATH_SIZE)
        return error_set(error, "the address is too long");
    if (length == 0 || !is_visible_ascii(text) || strcspn(authority, "@?#") < length ||
        strchr(path, '#'))
        return error_set(error, "\"%s\" is not an address: give ws://HOST:PORT/ws", text);
    *url = (WebSocketUrl){.secure = secure, .port = secure ? 443 : 80};
    text_copy(url->path, sizeof url->path, strlen(path) > 1 ? path : "/ws");
    char host_and_port[HOST_NAME_SIZE] = "";
    for (size_t i = 0; i < length; i++)
        host_and_port[i] = (char)tolower((unsigned char)authority[i]);
    return address_split(host_and_port, url->host, &url->port, error);
}
