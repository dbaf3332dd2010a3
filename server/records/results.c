/* Attempts and heats on their way into the store. */
#include "server/records/record_queue.h"
#include "shared/platform/log.h"

static void log_results(const char *event, const KeptRuns *runs, const char *reason)
{
    const StoredResult *first = &runs->items[0].added.result;
    if (first->leads_heat || runs->count > 1)
        log_line("%s room=%s course=%s heat=%u runs=%zu%s", event, first->room, first->course_name,
                 first->heat, runs->count, reason);
    else
        log_line("%s room=%s course=%s ending=%s name=%s%s", event, first->room, first->course_name,
                 ending_names[first->ending], first->players[0].name, reason);
}

void records_keep_results(RecordQueue *records, KeptRuns runs)
{
    if (record_queue_is_full(records, JOB_KEEP_RESULT)) {
        records->health.lost += runs.count;
        log_results("unkept", &runs, ": too much is waiting for the store");
        kept_runs_clear(&runs);
        return;
    }
    RecordJob *job = record_job_create(records, JOB_KEEP_RESULT, &(Record){0});
    job->kept = runs;
    record_queue_write(records, job);
}

void records_set_result_listener(RecordQueue *records, ResultListener *listener, void *context)
{
    records->listener = listener;
    records->listener_context = context;
}

void results_conclude(RecordQueue *records, RecordJob *job)
{
    record_queue_note_written(records, job);
    log_results("kept", &job->kept,
                job->kept.items[0].added.result.has_replay ? "" : ": without a replay");
    for (ReportKind kind = 0; records->listener && kind < REPORT_KIND_COUNT; kind++)
        if (job->reports[kind].count > 0)
            records->listener(records->listener_context, kind, &job->reports[kind]);
    record_job_destroy(records, job);
}
