#include "server/result_hook.h"

#include "server/shell_command.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"
#include "shared/platform/log.h"
#include "shared/store/result_json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const kind_names[REPORT_KIND_COUNT] = {"attempt", "heat", "cup"};

typedef struct {
    ReportKind kind;
    ResultList results; /* never empty */
} Report;

typedef struct {
    Report report;
    char *command;
    uint32_t seconds;
    char site[PUBLIC_URL_SIZE];
} HookCall;

struct ResultHook {
    const Server *server;
    Report waiting[HOOK_REPORTS_MAX]; /* a ring */
    size_t first, count;
    size_t result_count; /* in all that are waiting */
    Job *call;
};

/* The store does not say which ids it gave. */
static json_t *run_json(const StoredResult *result, const char *site)
{
    json_t *json = result_site_json(result, site);
    json_object_del(json, "id");
    return json;
}

static json_t *heat_report_json(const ResultList *results, const char *site)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < results->count; i++)
        json_array_append_new(rows, run_json(&results->items[i], site));
    json_t *heat = heat_json(&results->items[0]);
    json_object_set_new(heat, "results", rows);
    return heat;
}

static json_t *cup_report_json(ResultList *results)
{
    const CupStandings standings = cup_standings(results);
    json_t *cup = standings.count > 0 ? cup_standings_json(&standings) : json_object();
    free(standings.rows);
    return cup;
}

json_t *result_hook_json(ReportKind kind, ResultList *results, const char *site)
{
    const StoredResult *last = &results->items[results->count - 1];
    json_t *json = json_pack("{ss sb}", "event", kind_names[kind], "private", last->is_private);
    if (kind == REPORT_HEAT) {
        json_object_set_new(
            json, "url",
            json_sprintf("%sresults/%" PRId64 "/%" PRIu32, site, last->cup, last->heat));
        json_object_update_new(json, heat_report_json(results, site));
    } else if (kind == REPORT_CUP) {
        json_object_set_new(json, "url", json_sprintf("%sresults/%" PRId64, site, last->cup));
        json_object_update_new(json, cup_report_json(results));
    } else {
        json_object_update_new(json, run_json(last, site));
    }
    return json;
}

static void run_call(void *data)
{
    HookCall *call = data;
    json_t *json = result_hook_json(call->report.kind, &call->report.results, call->site);
    char *line = json_dumps(json, 0);
    json_decref(json);
    Error error;
    if (line && !shell_command_run(call->command, line, call->seconds, &error))
        log_line("result-hook event=%s room=%s: %s", kind_names[call->report.kind],
                 call->report.results.items[0].room, error.text);
    free(line);
}

static void clear_call(void *data)
{
    HookCall *call = data;
    result_list_clear(&call->report.results);
    free(call->command);
}

static Report take_report(ResultHook *hook)
{
    const Report report = hook->waiting[hook->first];
    hook->first = (hook->first + 1) % HOOK_REPORTS_MAX;
    hook->count--;
    hook->result_count -= report.results.count;
    return report;
}

static void drop_waiting(ResultHook *hook)
{
    while (hook->count > 0) {
        Report report = take_report(hook);
        result_list_clear(&report.results);
    }
}

void result_hook_update(ResultHook *hook)
{
    static const JobKind kind = {.work = run_call, .clear = clear_call};
    const ServerSettings *settings = &hook->server->settings;
    if (job_result(hook->call))
        job_release(&hook->call);
    if (!settings->result_hook)
        drop_waiting(hook);
    if (hook->call || hook->count == 0 || !settings->result_hook)
        return;
    HookCall *call = allocate(1, sizeof *call);
    call->report = take_report(hook);
    call->command = string_copy(settings->result_hook);
    call->seconds = settings->result_hook_seconds;
    text_copy(call->site, sizeof call->site, settings->public_url ? settings->public_url : "/");
    hook->call = job_start(&kind, call);
}

static void on_stored(void *context, ReportKind kind, ResultList *results)
{
    ResultHook *hook = context;
    if (!hook->server->settings.result_hook)
        return;
    if (hook->count == HOOK_REPORTS_MAX || hook->result_count >= HOOK_RESULTS_MAX) {
        log_line("result-hook event=%s room=%s: dropped, as too much is waiting for the command",
                 kind_names[kind], results->items[0].room);
        return;
    }
    hook->waiting[(hook->first + hook->count++) % HOOK_REPORTS_MAX] = (Report){kind, *results};
    hook->result_count += results->count;
    *results = (ResultList){0};
    result_hook_update(hook);
}

ResultHook *result_hook_create(const Server *server)
{
    ResultHook *hook = allocate(1, sizeof *hook);
    hook->server = server;
    records_set_result_listener(server->records, on_stored, hook);
    return hook;
}

void result_hook_destroy(ResultHook *hook)
{
    records_set_result_listener(hook->server->records, NULL, NULL);
    const double deadline = clock_seconds() + hook->server->settings.result_hook_seconds;
    while (hook->call) {
        job_wait(hook->call);
        job_release(&hook->call);
        if (clock_seconds() < deadline)
            result_hook_update(hook);
    }
    if (hook->count > 0)
        log_line("result-hook: dropped %zu, as the server is stopping", hook->count);
    drop_waiting(hook);
    free(hook);
}
