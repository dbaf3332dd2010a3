/* A server's records: an SQLite database in its data folder, and a replay file for each row.
 * Every call may wait for the disk. A Store serves one thread at a time, but any number may be
 * open on one folder, in any process, and readers never hold up the writer. */
#pragma once

#include "shared/files/replay.h"

enum { STORE_SCHEMA = 1, REPLAY_NAME_SIZE = 160 };

typedef struct Store Store;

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
Store *store_open(const char *folder, StoreAccess access, Error *error);
/* Accepts NULL. */
void store_close(Store *store);

/* All zero asks for every record under this Hawser's physics. */
typedef struct {
    const CourseHash *course;
    bool any_physics;
    uint32_t top; /* at most this many from each board */
} RecordQuery;

typedef void RecordVisitor(void *context, const Record *record);
typedef void NameVisitor(void *context, const char *name, PublicKey owner);

/* Board by board, people before bots, fastest first; of equal times, the earlier first. */
bool store_records(Store *store, RecordQuery query, RecordVisitor *visit, void *context,
                   Error *error);
/* Fails if there is none. */
bool store_find(Store *store, int64_t id, Record *record, Error *error);
bool store_names(Store *store, NameVisitor *visit, void *context, Error *error);

/* Where the record's replay lies. It takes only the board, the key and the time: no text. */
bool store_replay_path(const Store *store, const Record *record, char out[PATH_SIZE], Error *error);

typedef enum { VERDICT_BEST, VERDICT_NO_BETTER, VERDICT_NAME_TAKEN } Verdict;

typedef struct {
    Record record; /* without its id and place */
    Bytes replay;  /* the file */
    /* What came of it: */
    Verdict verdict;
    uint32_t previous_ms; /* the player's best before it; 0 for none */
} Submission;

/* Judges them in order, and keeps the new bests: all of them durably, or on failure none.
 * A name becomes the property of the first key to set a best under it. */
bool store_submit(Store *store, Submission *const *submissions, size_t count, Error *error);
/* With its replay. Its name stays with its key. */
bool store_remove(Store *store, int64_t id, Error *error);
