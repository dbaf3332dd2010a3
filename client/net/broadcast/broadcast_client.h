/* Fetches over HTTP what a follower asks for. */
#pragma once

#include "client/net/broadcast/follower.h"

enum { SITE_URL_SIZE = 512 };

/* Where a broadcast is. */
typedef struct {
    char site[SITE_URL_SIZE]; /* the front page, without the last "/" */
    char room[NAME_SIZE];     /* "" if the link names none */
    char follow[NAME_SIZE];
} BroadcastLink;

/* Takes the address of a site, of its page that shows a broadcast, or of a room's index. */
bool broadcast_link_parse(BroadcastLink *link, const char *address, Error *error);
/* Replaces the link's room and player with those that are not NULL or "". */
bool broadcast_link_choose(BroadcastLink *link, const char *room, const char *follow, Error *error);

typedef struct {
    Follower *follower;
    char site[SITE_URL_SIZE];
    Fetcher *fetchers[LANE_COUNT];
} BroadcastClient;

/* The link gives the room and the player to follow, in place of those in `def`. */
BroadcastClient broadcast_client_create(const BroadcastLink *link, FollowerDef def);
void broadcast_client_destroy(BroadcastClient *client);
/* Passes on what has come, updates the follower, and starts its requests. */
void broadcast_client_update(BroadcastClient *client, double now);
