#include "client/net/session.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"
#include "shared/store/sqlite/sqlite_store.h"
#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

static Host host_dash(void)
{
    scratch_write("dash.jsonl", SCRIPT_RUN_RIGHT);
    return host_start(ARGV("--data", "data", "--course", map_file("dash.tmj", MAP_DASH)));
}

static Process *start_bot(const Host *host, const char *name)
{
    return process_start(ARGV("hawser-cli", "bot", host->address, "--room", "practice", "--inputs",
                              "dash.jsonl", "--runs", "1", "--name", name));
}

static Outcome list_records(size_t expected)
{
    Outcome records = process_run(ARGV("hawser-cli", "records", "--data", "data"));
    ck_assert_msg(json_is_array(records.json), "%.500s %.500s", records.out, records.err);
    ck_assert_uint_eq(json_array_size(records.json), expected);
    return records;
}

static const char *text_of(const json_t *record, const char *key)
{
    return json_string_value(json_object_get(record, key));
}

START_TEST(hostile_names_stay_text_and_each_replay_verifies_to_the_announced_result)
{
    static const char *const names[] = {
        "'); DROP TABLE records;--", "\"<script>\\", "=1+1", "%s%n%s", "../../x", "Zo\xc3\xab"};
    Host host = host_dash();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Outcome bot = process_wait(start_bot(&host, names[i]), 60);
        ck_assert_double_eq(outcome_number(&bot, "saved"), 1);
        Outcome records = list_records(i + 1);
        const json_t *record = json_array_get(records.json, i);
        ck_assert_str_eq(text_of(record, "name"), names[i]);
        ck_assert_str_eq(text_of(record, "course"), "dash");
        ck_assert(json_is_true(json_object_get(record, "bot")));
        const char *path = text_of(record, "replay");
        ck_assert_int_eq(strncmp(path, "data/replays/", 13), 0);
        ck_assert_str_eq(path + 13 + strspn(path + 13, "0123456789abcdef-ot"), REPLAY_SUFFIX);
        Outcome verified = process_run(ARGV("hawser-cli", "verify", path));
        ck_assert_int_eq(verified.status, 0);
        assert_run_matches(&bot, 0, &verified);
        char line[128];
        snprintf(line, sizeof line, "saved course=dash time_ms=%.0f name=%s\n",
                 outcome_number(&verified, "time_ms"), names[i]);
        process_await_log(host.process, line, 60);
        outcome_destroy(&verified);
        outcome_destroy(&records);
        outcome_destroy(&bot);
    }
    Outcome escape = process_wait(start_bot(&host, "\033[2J"), 60);
    ck_assert(escape.status == EXIT_USAGE && !strchr(escape.err, '\033'));
    outcome_destroy(&escape);
    host_stop(&host);
}
END_TEST

START_TEST(sigterm_drains_what_a_locked_database_held_up)
{
    Host host = host_dash();
    sqlite3 *other = NULL;
    sqlite3_open("data/records.db", &other);
    /* A server that has just started may still hold the lock, to check its folder. */
    sqlite3_busy_timeout(other, 60 * 1000);
    ck_assert_int_eq(sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    Process *bot = start_bot(&host, "Ann");
    process_await_log(host.process, "database is locked", 60);
    process_signal(host.process, SIGTERM);
    process_await_log(host.process, "records: saving what is left", 60);
    sqlite3_close(other);
    Outcome told = process_wait(bot, 60);
    ck_assert_double_eq(outcome_number(&told, "saved"), 0);
    Outcome stopped = process_wait(host.process, 60);
    ck_assert_int_eq(stopped.status, 0);
    Outcome records = list_records(1);
    outcome_destroy(&records);
    outcome_destroy(&stopped);
    outcome_destroy(&told);
}
END_TEST

static Input dash_after(void *context, const RunState *state, const Course *course)
{
    (void)course;
    const uint32_t *delay = context;
    return (Input){.move = state->progress.ticks >= *delay ? AXIS_MAX : 0};
}

START_TEST(a_server_without_bots_knows_the_par)
{
    Host host = host_start(ARGV("--course", "girders"));
    Outcome ace = process_run(ARGV("hawser-cli", "sim", "girders", "--pilot"));
    const SessionConfig config = {.address = host.address, .name = "Ann", .spectator = true};
    Error error;
    Session *session = session_create(&config, clock_seconds(), &error);
    const SessionStatus *status = session_status(session);
    for (const double since = clock_seconds(); status->board.par_ms == 0;
         keep_awaiting(since, "the par"))
        session_update(session, clock_seconds());
    ck_assert_double_eq(status->board.par_ms, outcome_number(&ace, "time_ms"));
    session_destroy(session);
    outcome_destroy(&ace);
    host_stop(&host);
}
END_TEST

enum { KILLS = 50, CREW = 8, ROUNDS_PER_CREW = 5 };

/* Each swarm comes back a tick faster in the next round, so that rows are replaced as well. */
typedef struct {
    Session *sessions[CREW];
    char names[CREW][NAME_SIZE];
    uint32_t delay;
    int finishes;
    json_t *announced; /* by name: the best time that was announced as saved */
} Swarm;

static void update_swarm(Swarm *swarm)
{
    for (int i = 0; i < CREW && swarm->sessions[i]; i++) {
        session_update(swarm->sessions[i], clock_seconds());
        const SessionStatus *status = session_status(swarm->sessions[i]);
        ck_assert_msg(status->state != SESSION_FAILED, "%s", status->failure.text);
        for (SessionEvent event; session_poll(swarm->sessions[i], &event);) {
            swarm->finishes += event.kind == EVENT_RESULT && event.result.who.slot == status->slot;
            if (event.kind == EVENT_SAVED && event.saved.outcome == SAVE_BEST)
                json_object_set_new(swarm->announced, swarm->names[i],
                                    json_integer(event.saved.time_ms));
        }
    }
}

/* The first round goes on until a save is announced, so that there is one to lose even on a disk
 * that is slower than every later kill. */
static bool may_kill(const Swarm *swarm)
{
    return swarm->finishes > 0 && json_object_size(swarm->announced) > 0;
}

/* The bots come a tick apart, so that the server is writing while the first ones hear back. */
static void play_until_killed(Swarm *swarm, uint32_t round, uint32_t chance)
{
    const Host host = host_dash();
    const double began = clock_seconds();
    swarm->delay = ROUNDS_PER_CREW - 1 - round % ROUNDS_PER_CREW;
    swarm->finishes = 0;
    for (int count = 0; count < CREW || !may_kill(swarm); uv_sleep(1)) {
        if (count < CREW && clock_seconds() >= began + count * TICK_SECONDS) {
            text_format(swarm->names[count], NAME_SIZE, "%u-%d", round / ROUNDS_PER_CREW, count);
            const SessionConfig config = {.address = host.address,
                                          .room = "practice",
                                          .name = swarm->names[count],
                                          .bot = true,
                                          .own_server = true,
                                          .input = dash_after,
                                          .context = &swarm->delay};
            Error error;
            swarm->sessions[count++] = session_create(&config, clock_seconds(), &error);
        }
        update_swarm(swarm);
    }
    for (const double end = clock_seconds() + chance % 100 * 1e-3; clock_seconds() < end;
         uv_sleep(1))
        update_swarm(swarm);
    process_signal(host.process, SIGKILL);
    Outcome killed = process_wait(host.process, 60);
    ck_assert_int_eq(killed.status, 128 + SIGKILL);
    outcome_destroy(&killed);
    update_swarm(swarm);
    for (int i = 0; i < CREW; i++) {
        session_destroy(swarm->sessions[i]);
        swarm->sessions[i] = NULL;
    }
}

typedef struct {
    const RecordStore *store;
    const json_t *announced;
    size_t found;
} Audit;

static void audit_record(void *context, const Record *record)
{
    Audit *audit = context;
    char path[PATH_SIZE];
    Replay replay = {0};
    RunState state;
    Error error;
    ck_assert_msg(sqlite_store_replay_path(audit->store, record, path, &error) &&
                      replay_load(&replay, path, &error) && replay_verify(&replay, &state, &error),
                  "%s", error.text);
    ck_assert(replay.progress.time_ms == record->time_ms && replay.hash == record->hash);
    replay_destroy(&replay);
    const json_t *announced = json_object_get(audit->announced, record->author.name);
    audit->found += announced && record->time_ms <= json_integer_value(announced);
}

START_TEST(no_result_announced_as_saved_is_lost_to_sigkill)
{
    Swarm swarm = {.announced = json_object()};
    for (uint32_t round = 0, seed = 1; round < KILLS; round++) {
        seed = seed * 1664525 + 1013904223;
        play_until_killed(&swarm, round, seed >> 16);
        Error error;
        RecordStore *store = sqlite_store_open("data", STORE_READ, &error);
        Audit audit = {store, swarm.announced, 0};
        ck_assert_msg(store && store_records(store, (RecordQuery){0}, audit_record, &audit, &error),
                      "%s", error.text);
        ck_assert_uint_eq(audit.found, json_object_size(swarm.announced));
        store_close(store);
    }
    ck_assert_uint_gt(json_object_size(swarm.announced), 0);
    json_decref(swarm.announced);
}
END_TEST

RUN_TESTS("records", hostile_names_stay_text_and_each_replay_verifies_to_the_announced_result,
          sigterm_drains_what_a_locked_database_held_up, a_server_without_bots_knows_the_par,
          no_result_announced_as_saved_is_lost_to_sigkill)
