/* Looks back through a broadcast for a player's last strike or fall, by stepping their runs again.
 * Positions are in segments: 7.5 is half-way through segment 7. */
#pragma once

#include "client/net/broadcast/segment_feed.h"
#include "client/net/broadcast/segment_player.h"

typedef enum { SEARCH_GOING, SEARCH_FOUND, SEARCH_NONE } SearchOutcome;

typedef struct {
    char name[NAME_SIZE];
    double before;
    double found; /* the position of the mishap; negative until there is one */

    uint32_t group, number; /* the key segment from which it is stepping, and the next to step */
    bool is_last_group;
    SegmentPlayer player;
} MishapSearch;

/* `search` is all zero, or has been used. It must not move afterwards. */
void mishap_search_start(MishapSearch *search, const char *name, double before);
void mishap_search_destroy(MishapSearch *search);

/* Does a bounded part of the search, which ends where `course` began or the feed has no more.
 * `scratch` is overwritten. */
SearchOutcome mishap_search_continue(MishapSearch *search, SegmentFeed *feed, const Course *course,
                                     Segment *scratch);
