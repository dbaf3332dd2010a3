/* A track's two boards, and what viewers are told of them. */
#pragma once

#include "server/room/member.h"
#include "server/room/track.h"

/* What a viewer has been told, and has yet to be. All zero to begin with. */
typedef struct {
    const Track *track; /* of the last Board sent */
    uint32_t edition, par_ms, tick;
    Saved *saved; /* release with free */
    size_t saved_count, saved_capacity;
    const Track *loading; /* whose replay of its own best is being read, or NULL */
    Saved last;           /* of those that were sent; all zero before the first */
} BoardFeed;

void leaderboard_submit(Member *member);
/* Replaces them with the store's. It waits for the disk. */
bool boards_load(Track *track, Store *store, Error *error);
/* Replaces them with another's. */
void boards_copy(Track *track, const Track *from);
/* Takes a new best that is on disk. If it is the course's record, it takes `replay` over. */
void boards_note(Track *track, const Record *record, Bytes *replay);

/* Queues the answer to a finish, to follow its Result. */
void boards_answer(Viewer *viewer, const Track *track, Saved saved);
/* Sends those answers, and the boards if they have changed: at most once a second, unless the
 * viewer's own best has. */
void boards_feed(Viewer *viewer);
/* After a reconnection. */
void boards_repeat(Viewer *viewer);
