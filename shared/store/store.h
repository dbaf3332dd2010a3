/* The record store: where a server keeps players' bests, the results that rooms keep, their
 * replays, and who owns which name. This is the interface. sqlite/, postgres/ and memory_store
 * implement it. Any call may wait for the disk or the network, and a store serves one thread at a
 * time. */
#pragma once

#include "shared/store/result.h"

typedef struct RecordStore RecordStore;

typedef enum { STORE_READ, STORE_WRITE } StoreAccess;

enum { STORE_URL_SIZE = 2048 };

/* One player's or one team's best on one board. A board is a course, a ruleset (`physics`), and
 * `author.bot`. */
typedef struct {
    int64_t id; /* never reused */
    CourseHash course;
    char course_name[NAME_SIZE];
    uint32_t physics;
    Author author; /* for a team, as record_set_players makes it */
    uint32_t time_ms;
    uint64_t hash;
    uint32_t place;            /* from 1; equal times share one */
    int member_count;          /* of a team; 0 for a lone player */
    Author members[SEATS_MAX]; /* by seat */
    bool pilot;                /* the built-in pilot drove it, or one of its seats */
} Record;

/* Credits the record to `count` players, by seat. A team's `author` has the first one's name and
 * date, is a bot if any of them is, and has a key that depends only on which keys they have. */
void record_set_players(Record *record, const Author *players, int count);

/* A team's members, or else the lone author. */
static inline int record_player_count(const Record *record)
{
    return record->member_count > 0 ? record->member_count : 1;
}

static inline const Author *record_players(const Record *record)
{
    return record->member_count > 0 ? record->members : &record->author;
}

/* Accepts NULL. */
void store_close(RecordStore *store);

/* All zero asks for every record under a ruleset that this Hawser knows. */
typedef struct {
    const CourseHash *course;
    bool any_physics;
    uint32_t top; /* at most this many from each board */
} RecordQuery;

typedef void RecordVisitor(void *context, const Record *record);

/* Board by board, people before bots, fastest first; of equal times, the earlier first. */
bool store_records(RecordStore *store, RecordQuery query, RecordVisitor *visit, void *context,
                   Error *error);

/* One page of the records under a ruleset that this Hawser knows. */
typedef struct {
    const CourseHash *course; /* NULL: all, which needs a `name` */
    const FoldedName *name;   /* a part of a player's name; NULL: any */
    bool people, bots;        /* whose records to give */
    uint32_t offset, limit;
} RecordSearch;

/* Course by course, with people and bots together, fastest first. A record's place is still that on
 * its own board. It reads each record at most a few times, whatever the page. */
bool store_search(RecordStore *store, RecordSearch search, RecordVisitor *visit, void *context,
                  Error *error);

/* A course that has records under a ruleset that this Hawser knows. */
typedef struct {
    CourseHash hash;
    char name[NAME_SIZE];  /* as in its leading record */
    uint32_t people, bots; /* counts of records */
    int64_t leader;        /* the id of the fastest person's record, or else the fastest bot's */
} CourseTotals;

typedef void CourseVisitor(void *context, const CourseTotals *course);

/* In the order of their hashes. */
bool store_courses(RecordStore *store, CourseVisitor *visit, void *context, Error *error);

/* Fails if there is none. */
bool store_find(RecordStore *store, int64_t id, Record *record, Error *error);
/* Reads the replay of the record with this board, key and time, for the caller to free. Fails if it
 * is larger than `limit` bytes. */
bool store_replay(RecordStore *store, const Record *record, size_t limit, Bytes *replay,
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
/* Adds each owner to the NameOwners that is its context. */
OwnerVisitor name_owners_collect;

/* The last two need a writable store. Clear `owners` and `freed` afterwards, whether or not they
 * succeed.
 */
bool store_all_owners(RecordStore *store, OwnerVisitor *visit, void *context, Error *error);
bool store_owners(RecordStore *store, const char *name, NameOwners *owners, Error *error);
/* Frees the name and its lookalikes, and keeps their records. Fails if nobody owns it. */
bool store_free_name(RecordStore *store, const char *name, NameOwners *freed, Error *error);

typedef enum {
    VERDICT_BEST,
    VERDICT_NO_BETTER,
    VERDICT_NAME_TAKEN, /* for a team, any member's */
    VERDICT_NO_REPLAY,  /* it would be a best, but was submitted without one */
} Verdict;

typedef struct {
    Record record;                /* without its id and place */
    PublicKey parents[SEATS_MAX]; /* by seat, as in PlayerKeys */
    Bytes replay;                 /* the file */
    /* What came of it: */
    Verdict verdict;
    uint32_t previous_ms; /* the player's best before it; 0 for none */
    int64_t receipt; /* starts as 0; by it a store knows a retry of what it has kept after all */
} Submission;

/* The name and keys of the player in `seat`. */
NameOwner submission_player(const Submission *submission, int seat);

/* Gives the verdict that the submission would get now, if it had a replay, and saves nothing. The
 * store must be writable. */
bool store_judge(RecordStore *store, Submission *submission, Error *error);
/* Judges them in order, and keeps the new bests: all of them durably, or none. After a failure
 * they may have been kept all the same: pass the same structs again, and nothing is done twice.
 * A name becomes the property of the first player to set a best under it or a lookalike. */
bool store_submit(RecordStore *store, Submission *const *submissions, size_t count, Error *error);
/* Removes the record and its replay. The player keeps the name. */
bool store_remove(RecordStore *store, int64_t id, Error *error);

typedef struct {
    StoredResult result; /* without its id, `has_replay` and `replay` */
    Bytes replay;        /* the file; empty if there is none */
    int64_t receipt;     /* as in Submission */
} NewResult;

/* Adds them in order: all of them durably, or on failure none. Each takes the place of any earlier
 * one with the same cup, heat and replay, so a run that was stored early can be given its place. */
bool store_add_results(RecordStore *store, NewResult *const *results, size_t count, Error *error);

/* All zero asks for every result. Each field that is set narrows that. */
typedef struct {
    const char *room;
    int64_t cup;
    uint32_t heat;
    const ReplayDigest *replay;
    bool leads_heat, leads_cup;
    bool is_public;
    bool newest_first;
    uint32_t offset, limit;
} ResultQuery;

/* It may call store_result_replay. */
typedef void ResultVisitor(void *context, const StoredResult *result);

/* In the order in which they were added, or its reverse. */
bool store_results(RecordStore *store, ResultQuery query, ResultVisitor *visit, void *context,
                   Error *error);
/* As store_replay. Fails if the result has none. */
bool store_result_replay(RecordStore *store, const StoredResult *result, size_t limit,
                         Bytes *replay, Error *error);
/* Removes the results that ended before that date, with their replays, and adds their number to
 * `*removed`. A cup goes whole or not at all. `room` may be NULL, for all. */
bool store_prune_results(RecordStore *store, const char *room, int64_t before, size_t *removed,
                         Error *error);

/* A shared entry: a small fact that every server on the store should know, such as a ban. */
typedef struct {
    const char *kind, *key; /* UTF-8; together they name it */
    const char *value;      /* JSON; putting NULL removes the entry */
    int64_t expires;        /* in seconds since 1970; 0 for never */
} StoreEntry;

/* Puts them in order: all of them durably, or on failure none. It also drops every entry that has
 * expired by `date`. */
bool store_put_entries(RecordStore *store, const StoreEntry *entries, size_t count, int64_t date,
                       Error *error);

typedef void EntryVisitor(void *context, const StoreEntry *entry);

/* Those of one kind, or with NULL all, by kind and key. Some may have expired. */
bool store_entries(RecordStore *store, const char *kind, EntryVisitor *visit, void *context,
                   Error *error);

/* Stores keep these numbers. */
typedef enum {
    CHANGE_EVERYTHING, /* there is no telling what has changed */
    CHANGE_BOARDS,     /* its subject is a course's hash, in hex */
    CHANGE_NAME,       /* a spelling whose owner has changed */
    CHANGE_ENTRIES,    /* a kind of entry */
} ChangeKind;

/* A place in the change feed. From all zero, everything has changed. */
typedef struct {
    bool started;
    int64_t last;
} ChangeCursor;

enum { CHANGES_KEPT = 10000 };

typedef void ChangeVisitor(void *context, ChangeKind kind, const char *subject);

/* Says what was changed since `cursor` by anything but this RecordStore, which must be writable,
 * and moves the cursor on. A change may be told twice. */
bool store_changes_since(RecordStore *store, ChangeCursor *cursor, ChangeVisitor *visit,
                         void *context, Error *error);

/* What an implementation provides. Each is as the store_ function of its name, unless noted. */
typedef struct {
    bool (*records)(RecordStore *store, RecordQuery query, RecordVisitor *visit, void *context,
                    Error *error);
    bool (*search)(RecordStore *store, RecordSearch search, RecordVisitor *visit, void *context,
                   Error *error);
    bool (*courses)(RecordStore *store, CourseVisitor *visit, void *context, Error *error);
    bool (*find)(RecordStore *store, int64_t id, Record *record, Error *error);
    /* The time of the stored record that has this one's board and key; 0 if there is none. */
    bool (*best)(RecordStore *store, const Record *record, uint32_t *time_ms, Error *error);
    bool (*replay)(RecordStore *store, const Record *record, size_t limit, Bytes *replay,
                   Error *error);
    /* Visits the owners of the name and its lookalikes, or with NULL of every name. */
    bool (*owners)(RecordStore *store, const char *name, OwnerVisitor *visit, void *context,
                   Error *error);
    bool (*free_name)(RecordStore *store, const char *name, NameOwners *freed, Error *error);
    bool (*submit)(RecordStore *store, Submission *const *submissions, size_t count, Error *error);
    bool (*remove)(RecordStore *store, int64_t id, Error *error);
    /* Each has its `has_replay` and `replay` by now. */
    bool (*add_results)(RecordStore *store, NewResult *const *results, size_t count, Error *error);
    bool (*results)(RecordStore *store, ResultQuery query, ResultVisitor *visit, void *context,
                    Error *error);
    bool (*result_replay)(RecordStore *store, const StoredResult *result, size_t limit,
                          Bytes *replay, Error *error);
    bool (*put_entries)(RecordStore *store, const StoreEntry *entries, size_t count, int64_t date,
                        Error *error);
    bool (*entries)(RecordStore *store, const char *kind, EntryVisitor *visit, void *context,
                    Error *error);
    /* Changes have ids that rise in the order of their commits, and those within CHANGES_KEPT of
     * the last are kept. Both are NULL in a store that nothing else can change. */
    bool (*last_change)(RecordStore *store, int64_t *id, Error *error);
    bool (*changes)(RecordStore *store, int64_t after, ChangeVisitor *visit, void *context,
                    Error *error);
    bool (*prune_results)(RecordStore *store, const char *room, int64_t before, size_t *removed,
                          Error *error);
    void (*close)(RecordStore *store);
} RecordStoreOps;

/* The first member of an implementation's own struct. */
struct RecordStore {
    const RecordStoreOps *ops;
    bool remote; /* it is on a database server, which others share and which may be away */
};

/* A later Hawser's kind counts as CHANGE_EVERYTHING. */
ChangeKind change_kind_of(int64_t number);

/* For an implementation's `submit`, inside its transaction: gives the submission its final verdict,
 * and says for each seat whether the name is to be claimed for the player. */
bool store_settle(RecordStore *store, Submission *submission, bool claims_name[SEATS_MAX],
                  Error *error);
