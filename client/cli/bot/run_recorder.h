/* Saves each run that a bot plays, finished or not, as a replay and a trace. Jobs write the files,
 * so that no bot misses a tick: jobs_finish waits for them. */
#pragma once

#include "client/net/session.h"

#include <stdatomic.h>

typedef struct {
    const char *record, *trace; /* the paths for a first run; either may be NULL */
    atomic_bool failed;         /* a run was not saved, and stderr has the cause */
} RecordingFiles;

/* Fails if either file could not be made, so that no run is played for nothing. */
bool recording_check(const RecordingFiles *recording, Error *error);

/* Set the first two members, and leave the rest zero. */
typedef struct {
    RecordingFiles *recording;
    uint32_t client; /* from 1, for the files' names; 0 if there is only one */
    uint32_t saved;  /* runs so far */
    RunId id;
    bool closed;    /* that run has been dealt with */
    Course *course; /* NULL while it holds no run */
    Author authors[SEATS_MAX];
    InputTrack track;
    uint32_t ticks;
} RunRecorder;

/* Call it after each update. It saves the last run when another begins. */
void run_recorder_follow(RunRecorder *recorder, const Session *session);
/* Saves the run that the bot's own result is of. */
void run_recorder_finish(RunRecorder *recorder, const Result *result);
/* Saves what there is of the present run, and frees it. */
void run_recorder_stop(RunRecorder *recorder);
