#include "client/net/broadcast/broadcast_client.h"

#include "client/net/site_url.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Reads a name from a URL, up to the first of `ends`. */
static bool decode_name(char out[NAME_SIZE], const char *text, const char *ends, bool plus_is_space,
                        Error *error)
{
    char name[NAME_SIZE + 1] = "";
    for (size_t used = 0; used < NAME_SIZE && !strchr(ends, *text); used++, text++) {
        name[used] = *text;
        if (*text == '+' && plus_is_space) {
            name[used] = ' ';
        } else if (*text == '%' && isxdigit((uint8_t)text[1]) && isxdigit((uint8_t)text[2])) {
            name[used] = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        }
    }
    text_copy(out, NAME_SIZE, name);
    return !name[0] || name_check(name, error) || error_within(error, "a name in the link");
}

static bool read_argument(char out[NAME_SIZE], const char *query, const char *key, Error *error)
{
    for (const char *at = query; *at == '?' || *at == '&'; at += 1 + strcspn(at + 1, "&#"))
        if (strncmp(at + 1, key, strlen(key)) == 0)
            return decode_name(out, at + 1 + strlen(key), "&#", true, error);
    return true;
}

static bool cut_suffix(char *text, const char *suffix)
{
    const size_t length = strlen(text), cut = strlen(suffix);
    const bool has = length >= cut && strcmp(text + length - cut, suffix) == 0;
    if (has)
        text[length - cut] = '\0';
    return has;
}

bool broadcast_link_parse(BroadcastLink *link, const char *address, Error *error)
{
    *link = (BroadcastLink){0};
    const size_t length = strcspn(address, "?#");
    if (length >= sizeof link->site)
        return error_set(error, "the address is longer than %d bytes", SITE_URL_SIZE - 1);
    memcpy(link->site, address, length);
    char *host = is_site_url(link->site) ? strchr(link->site, '/') + 2 : NULL;
    if (!host || !host[0] || host[0] == '/')
        return error_set(error, "\"%s\" is not like http://HOST:PORT", address);
    cut_suffix(host, "/");
    cut_suffix(host, "/watch");
    if (cut_suffix(host, "/index.json") && !cut_suffix(host, "/live")) {
        char *room = strrchr(host, '/');
        if (room && !decode_name(link->room, room + 1, "", false, error))
            return false;
        if (room)
            *room = '\0';
        cut_suffix(host, "/live");
    }
    return read_argument(link->room, address + length, "room=", error) &&
           read_argument(link->follow, address + length, "follow=", error);
}

static bool choose_name(char out[NAME_SIZE], const char *name, const char *what, Error *error)
{
    if (!name || !name[0])
        return true;
    text_copy(out, NAME_SIZE, name);
    return name_check(name, error) || error_within(error, "%s", what);
}

bool broadcast_link_choose(BroadcastLink *link, const char *room, const char *follow, Error *error)
{
    return choose_name(link->room, room, "the room", error) &&
           choose_name(link->follow, follow, "the player to follow", error);
}

BroadcastClient broadcast_client_create(const BroadcastLink *link, FollowerDef def)
{
    def.room = link->room;
    def.follow = link->follow;
    BroadcastClient client = {.follower = follower_create(&def)};
    text_copy(client.site, sizeof client.site, link->site);
    for (int lane = 0; lane < LANE_COUNT; lane++)
        client.fetchers[lane] = fetcher_create();
    return client;
}

void broadcast_client_destroy(BroadcastClient *client)
{
    for (int lane = 0; lane < LANE_COUNT; lane++)
        fetcher_destroy(client->fetchers[lane]);
    follower_destroy(client->follower);
}

void broadcast_client_update(BroadcastClient *client, double now)
{
    for (FetchLane lane = 0; lane < LANE_COUNT; lane++) {
        const FetchResult *result = fetcher_poll(client->fetchers[lane]);
        if (result)
            follower_receive(client->follower, lane, result, now);
    }
    follower_update(client->follower, now);
    for (FetchLane lane = 0; lane < LANE_COUNT; lane++) {
        BroadcastRequest request;
        if (!follower_request(client->follower, lane, now, &request))
            continue;
        char url[SITE_URL_SIZE + BROADCAST_PATH_SIZE];
        text_format(url, sizeof url, "%s%s", client->site, request.path);
        fetcher_start(client->fetchers[lane], url, request.size_max);
    }
}
