/* The room's side of the records: it hands in finishes, and sends each client its course's
 * leaderboards, the outcomes of its finishes, and the replays that it asks for. */
#pragma once

#include "server/records/record_queue.h"
#include "server/room/hosted_course.h"
#include "server/room/member.h"

/* What a viewer has been told, and has yet to be. All zero to begin with. */
typedef struct {
    uint64_t ticket_id;         /* random, so that no later holder of the slot gets its outcomes */
    const HostedCourse *hosted; /* of the last Board sent */
    uint32_t version, par_ms, tick;
    SaveResult *saved; /* release with free */
    size_t saved_count, saved_capacity;
    SaveResult last;        /* of those that were sent; all zero before the first */
    bool awaits_best;       /* the replay of its own best is being read, */
    CourseHash best_course; /* on this course */
} LeaderboardSync;

/* Takes the inputs of the run that the member has just finished. */
void leaderboard_submit(Member *member);
/* Begins to send DOWNLOAD_RECORD or DOWNLOAD_BEST for the room's course. */
void leaderboard_fetch(ClientView *view, DownloadKind kind);
/* Passes an outcome on, and says so, if it is for somebody in this room. It may take the replay. */
bool leaderboard_deliver(Room *room, RecordOutcome *outcome);

/* Sends the outcomes of finishes, and the boards if they have changed: at most once a second,
 * unless the viewer's own best has. */
void leaderboard_feed(ClientView *view);
/* After a reconnection. */
void leaderboard_repeat(ClientView *view);
