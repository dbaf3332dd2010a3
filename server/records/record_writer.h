/* The thread that does the records' disk work, one batch at a time. Between batches it sleeps. */
#pragma once

#include "server/records/record_queue.h"

enum { BATCH_MAX = 64 };

typedef enum { JOB_SAVE, JOB_READ_REPLAY, JOB_READ_BOARDS, JOB_READ_NAME } RecordJobKind;

typedef struct RecordJob {
    struct RecordJob *next;
    RecordJobKind kind;
    RecordTicket ticket;
    /* A read takes what it is about from the record. JOB_READ_REPLAY fills in the replay. */
    Submission submission;

    /* Of a save: */
    Course *course;
    InputLog inputs;
    bool mismatch;    /* its inputs do not give its result, so it has no replay */
    SaveResult saved; /* once it is concluded */

    /* What was read. A save reads its name's owners, once it has been judged. */
    bool read;
    CourseRecords records;
    NameOwners owners;
    bool owners_outdated; /* the tick thread's: the name was freed while they were being read */
} RecordJob;

/* Reads come before saves. */
typedef struct {
    RecordJob *jobs[BATCH_MAX];
    size_t count;
    bool failed; /* none of the saves was written */
    Error failure;
    Error read_failure; /* of the last job that was not `read` */
} RecordBatch;

typedef struct RecordWriter RecordWriter;

/* From now on, only the writer may use the store. */
RecordWriter *record_writer_create(RecordStore *store, Error *error);
/* Accepts NULL. It must have no batch. */
void record_writer_destroy(RecordWriter *writer);

/* The batch is the writer's until it is done. */
void record_writer_begin(RecordWriter *writer, RecordBatch *batch);
bool record_writer_is_done(RecordWriter *writer);
void record_writer_wait(RecordWriter *writer);
