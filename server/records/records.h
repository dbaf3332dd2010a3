/* The records: the tick thread's way to the record store. Requests go in by value, wait their
 * turn for the record writer, and come out as outcomes. Saves are retried for as long as the store
 * fails. Only the calls that say so ever wait. */
#pragma once

#include "server/records/record_job.h"

typedef struct RecordQueue RecordQueue;

/* Takes the store over, and waits for its names and entries. A NULL store, as from a failed open,
 * gives NULL and leaves `error` as it is. */
RecordQueue *records_create(RecordStore *store, Error *error);
/* Accepts NULL. What has not been drained is lost, and all boards are released. */
void records_destroy(RecordQueue *records);

/* A course's boards, which stay in the cache until they are released. They are read afresh. */
const CachedCourse *records_hold_boards(RecordQueue *records, CourseHash course);
void records_release_boards(RecordQueue *records, CourseHash course);
/* Reads a course's boards again, if they are held. */
void records_refresh_boards(RecordQueue *records, CourseHash course);
/* Waits for the boards that have been asked for. */
bool records_await_boards(RecordQueue *records, Error *error);

NameStanding records_judge_name(const RecordQueue *records, const char *name, PlayerKeys player);
/* False unless that very spelling has an owner. */
bool records_name_owner(const RecordQueue *records, const char *name, PublicKey *key);
/* Whether the player may join under the name. Spectators may use one that is taken. A refusal has
 * the name read again, in case it was freed through another server. */
bool records_check_name(RecordQueue *records, const char *name, PlayerKeys player, bool spectator,
                        Error *error);
/* Drops a name from the cache, after the store has freed it. */
void records_forget_name(RecordQueue *records, const char *name);

/* A ticket that differs from every earlier one. */
RecordTicket records_issue_ticket(RecordQueue *records, uint16_t slot);

typedef struct {
    RecordTicket ticket;
    Author author;
    PublicKey parent; /* as in PlayerKeys */
    Driver driver;
} FinishedSeat;

typedef struct {
    const Course *course;
    FinishedSeat seats[SEATS_MAX]; /* one for each of the level's */
    Result result;
    InputLog inputs;
    bool hold_copies;    /* a person's best is withheld if it copies a route or a record */
    const Route *routes; /* by skill, as far as they have been found; may be NULL */
} FinishedRun;

typedef enum { OUTCOME_FINISH, OUTCOME_REPLAY } RecordOutcomeKind;

typedef struct {
    RecordTicket ticket;
    RecordOutcomeKind kind;
    CourseHash course;
    SaveResult saved; /* of a finish; a best is durable by now */
    Bytes replay;     /* the caller's to free; empty if there is none */
} RecordOutcome;

/* Queues a finish for saving. It retains the course, and takes the inputs over. Returns whether
 * it may yet be held as a copy. */
bool records_submit(RecordQueue *records, FinishedRun finish);
/* Takes over at least one result, to be stored all or none. They have no outcome. Results may fill
 * only half of the queue, so that they never crowd out a record. */
void records_keep_results(RecordQueue *records, KeptRuns runs);
/* It is called from within records_update and the calls that wait. It may be NULL. */
void records_set_result_listener(RecordQueue *records, ResultListener *listener, void *context);
/* Asks for the replay of a player's best, alone or in any team, on a course whose boards are held.
 */
void records_fetch_best(RecordQueue *records, RecordTicket ticket, const Course *course,
                        const Author *player);
/* Takes the next outcome, if one is ready. A fetch has exactly one, and a submit has one for each
 * seat. */
bool records_poll(RecordQueue *records, RecordOutcome *outcome);

/* Whether finishes are reaching the disk. */
typedef struct {
    size_t waiting;    /* finishes and results that the store has yet to take */
    uint64_t failures; /* attempts to save that have failed, since the server started */
    uint64_t lost;     /* finishes and results that were not saved, through the server's fault */
    bool failing;      /* the latest attempt failed */
    Error last_error;  /* of the latest failure; empty before the first */
} RecordHealth;

RecordHealth records_health(const RecordQueue *records);

/* The shared entries, which last as long as the queue. */
SharedEntries *records_entries(const RecordQueue *records);

/* How often a server asks the store what others have changed. */
#define FOLLOW_SECONDS 0.5

/* Call it before each update, to keep the boards, names and entries in step with the store. */
void records_follow(RecordQueue *records, double now, int64_t date);
/* Whether other servers are to be expected, so that even an empty one should follow the store. */
bool records_are_shared(const RecordQueue *records);

/* Once a tick. */
void records_update(RecordQueue *records);
/* An idle queue needs no updates. */
bool records_are_idle(const RecordQueue *records);
/* Waits for the batch under way, so that the next update finds it done. */
void records_wait(RecordQueue *records);
/* Writes all that is queued. Fails once the store has gone on refusing for some seconds. */
bool records_drain(RecordQueue *records, Error *error);
