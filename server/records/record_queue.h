/* The records as the tick thread sees them. It queues finishes for the scribe, tries again while
 * the store fails, and answers each player once their run is durable. */
#pragma once

#include "server/room/member.h"
#include "server/room/track.h"

typedef struct RecordQueue RecordQueue;

RecordQueue *records_create(const char *folder, Error *error);
/* Accepts NULL. What has not been drained is lost. Destroy it before the rooms and tracks. */
void records_destroy(RecordQueue *records);
/* Loads a track's boards. It waits for the disk. */
bool records_load(RecordQueue *records, Track *track, Error *error);

NameStanding records_judge_name(const RecordQueue *records, const char *name, PlayerKeys player);
/* Whether the player may join under the name. Spectators may use one that is taken. */
bool records_check_name(RecordQueue *records, const char *name, PlayerKeys player, bool spectator,
                        Error *error);

/* Takes the inputs of the run that the member has just finished. */
void records_submit(RecordQueue *records, Member *member);
/* Ships the replay of the member's best on the room's course, once it has been read. */
void records_fetch_best(RecordQueue *records, Member *member);

/* Whether finishes are reaching the disk. */
typedef struct {
    size_t waiting;    /* finishes that the store has yet to judge */
    uint64_t failures; /* attempts to save that have failed, since the server started */
    uint64_t lost;     /* finishes that were answered as not saved, through the server's fault */
    bool failing;      /* the latest attempt failed */
    Error last_error;  /* of the latest failure; empty before the first */
} RecordHealth;

RecordHealth records_health(const RecordQueue *records);

/* Once a tick. It never waits. */
void records_update(RecordQueue *records);
/* While this is so, it needs no updates. */
bool records_are_idle(const RecordQueue *records);
/* Waits for the batch under way, so that the next update finds it done. */
void records_wait(RecordQueue *records);
/* Writes all that is queued. Fails once the store has gone on refusing for some seconds. */
bool records_drain(RecordQueue *records, Error *error);
