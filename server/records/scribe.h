/* The thread that does the records' disk work, one batch at a time. Between batches it sleeps. */
#pragma once

#include "server/records/input_log.h"
#include "server/room/ranking.h"
#include "server/room/track.h"
#include "shared/store/store.h"

enum { BATCH_MAX = 64 };

typedef enum { JOB_SAVE, JOB_LOAD } JobKind;

typedef struct Job {
    struct Job *next;
    JobKind kind;
    Room *room; /* with `member`, whom to answer if they are still there */
    MemberRef member;
    Track *track;
    /* A load has only the record, and gets the replay: empty if it cannot be read. */
    Submission submission;
    /* Of a save: */
    InputLog inputs;
    uint32_t start;
    bool unsound; /* its inputs do not give its result, so it was left out */
} Job;

typedef struct {
    Job *jobs[BATCH_MAX];
    size_t count;
    bool failed; /* none of the saves was written */
    Error failure;
} Batch;

typedef struct Scribe Scribe;

/* From now on, only the scribe may use the store, and retain its jobs' courses. */
Scribe *scribe_create(Store *store, Error *error);
/* Accepts NULL. It must have no batch. */
void scribe_destroy(Scribe *scribe);

/* The batch is the scribe's until it is done. */
void scribe_begin(Scribe *scribe, Batch *batch);
bool scribe_is_done(Scribe *scribe);
void scribe_wait(Scribe *scribe);
