/* The work that the record queue hands to the record writer. */
#pragma once

#include "server/records/copy_check.h"
#include "server/records/held_copies.h"
#include "server/records/kept_runs.h"
#include "server/records/leaderboard_cache.h"
#include "server/records/store_sync.h"

/* Says whom an outcome is for. The records only hand it back. */
typedef struct {
    uint64_t id;
    uint16_t slot;
} RecordTicket;

enum { BATCH_MAX = 64 };

typedef enum {
    JOB_SAVE,
    JOB_KEEP_RESULT,
    JOB_SYNC,
    JOB_READ_REPLAY,
    JOB_READ_BOARDS,
    JOB_READ_NAME
} RecordJobKind;

typedef struct RecordJob {
    struct RecordJob *next;
    RecordJobKind kind;
    RecordTicket tickets[SEATS_MAX]; /* by seat; a read has one */
    int answered;                    /* seats whose outcomes have been taken */
    /* For a read, `record` names the course or the player. JOB_READ_REPLAY fills in `replay`. */
    Submission submission;

    /* For a save: */
    Course *course;
    InputLog inputs;
    bool mismatch;    /* its inputs do not give its result, so it has no replay */
    SaveResult saved; /* once it is concluded */

    /* For the copy check, as in CopyQuestion: */
    bool check_due;
    uint32_t place, total;
    InputTrack routes[SKILL_COUNT];
    HeldCopy *held; /* once it is in the store as a copy, and so is not submitted; else NULL */

    /* For JOB_KEEP_RESULT: */
    KeptRuns kept;
    bool added; /* the store has them, so a batch that is tried again leaves them out */
    ResultList reports[REPORT_KIND_COUNT]; /* for the ResultListener, once they are added */

    StoreSync *sync; /* of a JOB_SYNC */

    /* What was read. A save reads its names' owners, once it has been judged. */
    bool read;
    CourseRecords records;
    NameOwners owners[SEATS_MAX];
    bool owners_outdated[SEATS_MAX]; /* set by the tick thread if the name was freed meanwhile */
} RecordJob;

static inline bool record_job_writes(const RecordJob *job)
{
    return job->kind == JOB_SAVE || job->kind == JOB_KEEP_RESULT;
}

/* The jobs that the writer does in one go. Reads come before writes. */
typedef struct {
    RecordJob *jobs[BATCH_MAX];
    size_t count;
    bool failed; /* its writes must be tried again */
    Error failure;
    Error read_failure; /* of the last job that was not `read` */
} RecordBatch;
