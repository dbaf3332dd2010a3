/* The records as the tick thread sees them. It queues finishes for the scribe, tries again while
 * the store fails, and answers each player once their run is durable. */
#pragma once

#include "server/room/member.h"
#include "server/room/track.h"

typedef struct Archive Archive;

Archive *archive_create(const char *folder, Error *error);
/* Accepts NULL. What has not been drained is lost. Destroy it before the rooms and tracks. */
void archive_destroy(Archive *archive);
/* Loads a track's boards. It waits for the disk. */
bool archive_load(Archive *archive, Track *track, Error *error);

/* False if the name is another key's. */
bool archive_allows_name(const Archive *archive, const char *name, PublicKey key);

/* Takes the inputs of the run that the member has just finished. */
void archive_submit(Archive *archive, Member *member);
/* Ships the replay of the member's best on the room's course, once it has been read. */
void archive_fetch_best(Archive *archive, Member *member);

/* Once a tick. It never waits. */
void archive_update(Archive *archive);
/* While this is so, it needs no updates. */
bool archive_is_idle(const Archive *archive);
/* Waits for the batch under way, so that the next update finds it done. */
void archive_wait(Archive *archive);
/* Writes all that is queued. Fails once the store has gone on refusing for some seconds. */
bool archive_drain(Archive *archive, Error *error);
