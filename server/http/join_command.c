#include "server/http/join_command.h"

#include <stdio.h>
#include <string.h>

#define WORD_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"

static bool is_host(const char *text)
{
    const size_t length = strspn(text, WORD_LETTERS ":[]");
    return length > 0 && length < PUBLIC_URL_SIZE - 16 && !text[length] && !strchr("-:", text[0]);
}

JoinAddresses join_addresses(const HttpContext *context, const HttpRequest *request)
{
    char url[PUBLIC_URL_SIZE];
    const bool named = context->public_url || (request->host && is_host(request->host));
    if (context->public_url)
        snprintf(url, sizeof url, "%s", context->public_url);
    else
        snprintf(url, sizeof url, "http://%s/", named ? request->host : "HOST");
    const bool secure = url[strlen("http")] == 's';
    const char *site = url + strlen(secure ? "https://" : "http://");
    const bool ipv6 = site[0] == '[';
    const char *quote = strpbrk(site, "[]") ? "'" : "";

    JoinAddresses addresses = {0};
    if (named && request->may_join && !secure)
        text_format(addresses.websocket, sizeof addresses.websocket, "%sws://%sws%s", quote, site,
                    quote);
    if (!ipv6)
        text_format(addresses.udp, sizeof addresses.udp, "%.*s:%u", (int)strcspn(site, ":/"), site,
                    context->stats->status.port);
    else if (!addresses.websocket[0])
        text_format(addresses.udp, sizeof addresses.udp, "HOST:%u", context->stats->status.port);
    return addresses;
}

const char *join_command(char out[JOIN_COMMAND_SIZE], const JoinAddresses *addresses,
                         const char *room)
{
    char word[4 * NAME_SIZE];
    size_t size = 0;
    for (const char *at = room; *at && size + 5 < sizeof word; at++) {
        if (*at == '\'') {
            word[size++] = '\'';
            word[size++] = '\\';
            word[size++] = '\'';
        }
        word[size++] = *at;
    }
    const char *quote = room[strspn(room, WORD_LETTERS)] ? "'" : "";
    text_format(out, JOIN_COMMAND_SIZE, "hawser join %s --room %s%.*s%s",
                addresses->udp[0] ? addresses->udp : addresses->websocket, quote, (int)size, word,
                quote);
    return out;
}
