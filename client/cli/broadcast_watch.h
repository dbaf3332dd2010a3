/* `hawser-cli watch` for a broadcast: it gives a follower's events to the commentary. */
#pragma once

#include "client/cli/commentary.h"
#include "client/net/broadcast/broadcast_client.h"

typedef struct {
    BroadcastLink link; /* with a player to follow, only their runs are told, with their mishaps */
    uint32_t rewind_seconds;
    bool controls; /* it plays at the game's own pace, and takes commands from stdin */
} BroadcastWatch;

#define BROADCAST_CONTROLS "pause, play, back SECONDS, strike, fall, live, follow [NAME]"

/* Returns the exit status. */
int broadcast_watch(const BroadcastWatch *watch, CommentaryDef def);
