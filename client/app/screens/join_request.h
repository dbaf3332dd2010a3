/* The parameters for joining a server: where, as whom, and what to show first. */
#pragma once

#include "client/net/session.h"

typedef struct {
    SessionConfig session; /* the screen supplies the input */
    const char *follow;    /* whom to watch; NULL: the leader */
    const char *course;    /* the course that the player's own server was started with */
    bool for_boards;       /* show the leaderboards on arriving */
    bool for_class;        /* begin with the class view */
    bool typed;            /* the player typed the address, and may have to correct it */
} JoinRequest;

/* A request that owns copies of its strings. It points into itself, so it must not be moved. */
typedef struct {
    JoinRequest join_request;
    char address[256], room[NAME_SIZE], name[NAME_SIZE], team[NAME_SIZE], follow[NAME_SIZE];
    char course[PATH_SIZE];
} OwnedJoinRequest;

void join_request_copy(OwnedJoinRequest *copy, const JoinRequest *join_request);
