/* Where a player is going, and as whom. */
#pragma once

#include "client/net/session.h"

typedef struct {
    SessionConfig session; /* the screen supplies the input */
    const char *follow;    /* whom to watch; NULL: the leader */
    const char *course;    /* that a server of the player's own was started with */
    bool for_boards;       /* show the leaderboards on arriving */
} Visit;

/* A visit with its own copy of the texts. It must not be moved. */
typedef struct {
    Visit visit;
    char address[256], room[NAME_SIZE], name[NAME_SIZE], follow[NAME_SIZE];
    char course[PATH_SIZE];
} KeptVisit;

void visit_keep(KeptVisit *kept, const Visit *visit);
