/* A server's records: an SQLite database in its data folder, and a replay file for each row.
 * Every call may wait for the disk. A Store serves one thread at a time, but any number may be
 * open on one folder, in any process, and readers never hold up the writer. */
#pragma once

#include "shared/replay/replay.h"

enum { STORE_SCHEMA = 1, REPLAY_NAME_SIZE = 160 };

typedef struct RecordStore RecordStore;

typedef enum { STORE_READ, STORE_WRITE } StoreAccess;

/* One player's best on one board. A board is a course, a physics version, and `author.bot`. */
typedef struct {
    int64_t id; /* never used again */
    CourseHash course;
    char course_name[NAME_SIZE];
    uint32_t physics;
    Author author;
    uint32_t time_ms;
    uint64_t hash;
    uint32_t place; /* from 1; equal times share one */
} Record;

/* STORE_WRITE makes the database if there is none. One of a newer schema is refused. */
RecordStore *store_open(const char *folder, StoreAccess access, Error *error);
/* Accepts NULL. */
void store_close(RecordStore *store);

/* All zero asks for every record under this Hawser's physics. */
typedef struct {
    const CourseHash *course;
    bool any_physics;
    uint32_t top; /* at most this many from each board */
} RecordQuery;

typedef void RecordVisitor(void *context, const Record *record);

/* Board by board, people before bots, fastest first; of equal times, the earlier first. */
bool store_records(RecordStore *store, RecordQuery query, RecordVisitor *visit, void *context,
                   Error *error);
/* Fails if there is none. */
bool store_find(RecordStore *store, int64_t id, Record *record, Error *error);

/* Where the record's replay lies. It takes only the board, the key and the time: no text. */
bool store_replay_path(const RecordStore *store, const Record *record, char out[PATH_SIZE],
                       Error *error);

/* One spelling of a name, and whose it is. */
typedef struct {
    char name[NAME_SIZE];
    PlayerKeys keys;
} NameOwner;

/* The owned spellings that fold to one name. They have one owner, but for those that were claimed
 * under release 0.1.0, which compared bytes. All zero is empty. */
typedef struct {
    NameOwner *items;
    size_t count;
} NameOwners;

typedef enum {
    NAME_FREE,
    NAME_OWN,      /* this very spelling */
    NAME_LIKE_OWN, /* another spelling is the player's, and this one is nobody's */
    NAME_TAKEN,
} NameStanding;

void name_owners_add(NameOwners *owners, const NameOwner *owner);
void name_owners_clear(NameOwners *owners);
NameStanding name_owners_judge(const NameOwners *owners, const char *name, PlayerKeys player);

typedef void OwnerVisitor(void *context, const NameOwner *owner);

/* These need STORE_WRITE. Clear `owners` and `freed` afterwards, whether or not they succeed. */
bool store_all_owners(RecordStore *store, OwnerVisitor *visit, void *context, Error *error);
bool store_owners(RecordStore *store, const char *name, NameOwners *owners, Error *error);
/* With its lookalikes. The records that were set under it stay. Fails if nobody owns it. */
bool store_free_name(RecordStore *store, const char *name, NameOwners *freed, Error *error);

typedef enum {
    VERDICT_BEST,
    VERDICT_NO_BETTER,
    VERDICT_NAME_TAKEN,
    VERDICT_NO_REPLAY, /* it would be a best, but was submitted without one */
} Verdict;

typedef struct {
    Record record;    /* without its id and place */
    PublicKey parent; /* as in PlayerKeys */
    Bytes replay;     /* the file */
    /* What came of it: */
    Verdict verdict;
    uint32_t previous_ms; /* the player's best before it; 0 for none */
} Submission;

/* The verdict that it would get now, given a replay. Nothing is kept. It needs STORE_WRITE. */
bool store_judge(RecordStore *store, Submission *submission, Error *error);
/* Judges them in order, and keeps the new bests: all of them durably, or on failure none.
 * A name becomes the property of the first player to set a best under it or a lookalike. */
bool store_submit(RecordStore *store, Submission *const *submissions, size_t count, Error *error);
/* With its replay. Its name stays with its key. */
bool store_remove(RecordStore *store, int64_t id, Error *error);

#define STORE_ORPHANS "orphaned-replays"

/* Counts of files. */
typedef struct {
    size_t deleted;   /* drafts, and replays that their player has since beaten */
    size_t set_aside; /* other replays without a record, which were moved to STORE_ORPHANS */
    size_t restored;  /* moved back from there, since the database now has their records */
    size_t stranded;  /* left in place, since the database has never held a record */
} SweepReport;

/* Clears away what crashes have left. Other servers may be saving meanwhile, and files that no
 * store made are not touched. The report holds what was done even after a failure. */
bool store_sweep(RecordStore *store, SweepReport *report, Error *error);
