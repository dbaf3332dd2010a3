/* Follows a site's list of servers, without waiting. If that site stops answering, it asks the
 * other servers that the list named. */
#pragma once

#include "protocol/server_list.h"

typedef struct ServerFeed ServerFeed;

typedef struct {
    ServerList list; /* the latest that came */
    bool answered;   /* a first request has ended, well or not */
    Error trouble;   /* empty unless the latest request failed */
} ServerFeedStatus;

/* The list's URL, from that of a site or of any page of the game on it. One that ends in "/servers"
 * or ".json" is taken to be the list already. */
void server_feed_url(char *out, size_t size, const char *typed);

ServerFeed *server_feed_create(const char *typed);
/* Accepts NULL. */
void server_feed_destroy(ServerFeed *feed);
/* Call it every frame. The status lasts as long as the feed. */
const ServerFeedStatus *server_feed_update(ServerFeed *feed, double now);
