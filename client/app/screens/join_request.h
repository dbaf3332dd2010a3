/* Where a player is going, and as whom. */
#pragma once

#include "client/net/session.h"

typedef struct {
    SessionConfig session; /* the screen supplies the input */
    const char *follow;    /* whom to watch; NULL: the leader */
    const char *course;    /* that a server of the player's own was started with */
    bool for_boards;       /* show the leaderboards on arriving */
} JoinRequest;

/* A visit with its own copy of the texts. It must not be moved. */
typedef struct {
    JoinRequest join_request;
    char address[256], room[NAME_SIZE], name[NAME_SIZE], follow[NAME_SIZE];
    char course[PATH_SIZE];
} OwnedJoinRequest;

void join_request_copy(OwnedJoinRequest *kept, const JoinRequest *join_request);
