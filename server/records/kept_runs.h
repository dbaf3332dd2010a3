/* Runs on their way to the store as results: one attempt, or all of a heat. */
#pragma once

#include "server/records/input_log.h"
#include "shared/store/result_list.h"

typedef struct {
    NewResult added; /* the record writer makes the replay */
    InputLog inputs;
    bool wants_replay;
} KeptRun;

/* All zero is empty. */
typedef struct {
    Course *course; /* of them all; retained */
    KeptRun *items;
    size_t count, capacity;
    size_t bytes; /* of memory, as they were added */
} KeptRuns;

/* Takes the inputs over. With NULL, the result has no replay. */
void kept_runs_add(KeptRuns *runs, const Course *course, const StoredResult *result,
                   InputLog *inputs);
void kept_runs_clear(KeptRuns *runs);

typedef enum { REPORT_ATTEMPT, REPORT_HEAT, REPORT_CUP, REPORT_KIND_COUNT } ReportKind;

/* Hears of what has been stored: an attempt outside a heat, a scored heat best first, or all the
 * heats of a cup that is over. It may take the list's items, if it leaves the list empty. */
typedef void ResultListener(void *context, ReportKind kind, ResultList *results);
