/* What a follower of a broadcast asks its owner to fetch. */
#pragma once

#include "protocol/broadcast/index.h"
#include "protocol/transport/fetcher.h"

/* Each lane has one request under way at a time, so a large file holds up no segment. */
typedef enum { LANE_INDEX, LANE_SEGMENT, LANE_FILE, LANE_COUNT } FetchLane;

typedef struct {
    char path[BROADCAST_PATH_SIZE];
    size_t size_max;
} BroadcastRequest;
