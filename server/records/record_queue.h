/* What the files behind records.h share. record_queue.c orders the jobs, hands them to the
 * writer in batches, and tries again. Each of the others makes one kind of job and concludes it. */
#pragma once

#include "server/records/records.h"
#include "shared/platform/job.h"

typedef struct {
    RecordJob *first, *last;
} JobList;

/* How far the server has followed the store's change feed. */
typedef struct {
    ChangeCursor cursor;
    int64_t date;
    double next_sync;
    bool syncing; /* a JOB_SYNC is queued or in the batch */
    bool failed;  /* the last one */
    Error failure;
    bool missed; /* a read failed, so all is read again once the store is back */
} Following;

struct RecordQueue {
    RecordStore *store;
    NameCache names;
    LeaderboardCache boards; /* a job about a course holds its boards */
    SharedEntries *entries;
    CopyCache copies; /* the writer's */

    JobList saves, reads, outcomes;
    RecordBatch batch;             /* the writer has it, unless it is empty */
    Job *writing;                  /* the writer at work on `batch`, or NULL */
    size_t waiting, waiting_bytes; /* saves that are queued or in the batch */
    uint32_t failures;             /* in a row */
    uint32_t retry_in;             /* ticks until saves are tried again */
    RecordHealth health;

    uint64_t last_ticket;
    ResultListener *listener;
    void *listener_context;
    size_t name_reads; /* JOB_READ_NAMEs that are queued or in the batch */
    Following following;
};

/* record_queue.c */
void job_list_append(JobList *list, RecordJob *job);
void job_list_put_back(JobList *list, RecordJob *job);
RecordJob *job_list_take(JobList *list);
RecordJob *record_job_create(RecordQueue *records, RecordJobKind kind, const Record *record);
void record_job_destroy(RecordQueue *records, RecordJob *job);
CachedCourse *record_job_boards(const RecordQueue *records, const RecordJob *job);
/* Whether a write of that kind must be turned away. */
bool record_queue_is_full(const RecordQueue *records, RecordJobKind kind);
void record_queue_write(RecordQueue *records, RecordJob *job);
void record_queue_note_written(RecordQueue *records, const RecordJob *job);

/* finishes.c and results.c. These take the job over. */
void finishes_conclude(RecordQueue *records, RecordJob *job);
void results_conclude(RecordQueue *records, RecordJob *job);

/* names.c */
void names_conclude(RecordQueue *records, RecordJob *job);

/* following.c */
StoreSync *following_begin(RecordQueue *records);
void following_conclude(RecordQueue *records, StoreSync *sync);
/* Waits for the store. No batch may be under way. */
bool following_sync_now(RecordQueue *records);
