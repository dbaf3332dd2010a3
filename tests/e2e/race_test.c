#include "client/net/session_requests.h"
#include "shared/platform/clock.h"
#include "shared/replay/input_script.h"
#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* A client in the test's own process, so that the test can wait for what it sees. */
typedef struct {
    Session *session;
    Script script;
    uint32_t corrections; /* as its run began */
    uint32_t ticks;       /* of that run */
    bool skipped;         /* the server has settled some of its ticks without an input */
    bool finished;
    Result result;
} Player;

static Input follow_script(void *context, const RunState *state, const Course *course)
{
    (void)course;
    Player *player = context;
    player->skipped |= state->progress.ticks > player->ticks + 1;
    player->ticks = state->progress.ticks;
    return input_track_at(&player->script.track, player->ticks).seats[0];
}

static void player_join(Player *player, const Host *host, const char *name, const char *bad_link)
{
    *player = (Player){0};
    SessionConfig config = {host->address,          "practice",       name, .bot = true,
                            .input = follow_script, .context = player};
    Error error;
    ck_assert_msg(script_load_any("route.jsonl", &player->script, &error) &&
                      network_conditions_parse(bad_link, &config.bad_link, &error),
                  "%s", error.text);
    player->session = session_create(&config, clock_seconds(), &error);
    ck_assert_msg(player->session, "%s", error.text);
}

/* A machine that holds a process up for over 2 s spoils its run, as it would a player's. The
 * session then skips the ticks that it missed, or is corrected if it had played them, and that run
 * starts again. That lag alone brings no correction is tested on the virtual clock. */
static void player_update(Player *player)
{
    session_update(player->session, clock_seconds());
    const SessionStatus *status = session_status(player->session);
    ck_assert_msg(status->state != SESSION_FAILED, "%s", status->failure.text);
    const bool spoilt = player->skipped || status->stats.corrections > player->corrections;
    player->skipped = false;
    player->corrections = status->stats.corrections;
    for (SessionEvent event; session_poll(player->session, &event);) {
        if (event.kind == EVENT_RESULT && event.result.who.slot == status->slot && !spoilt) {
            player->finished = true;
            player->result = event.result;
        }
    }
    if (spoilt)
        session_restart(player->session);
}

static void assert_finished_as(Player *player, const Outcome *sim)
{
    ck_assert_double_eq(player->result.time_ms, outcome_number(sim, "time_ms"));
    ck_assert_uint_eq(player->result.hash, strtoull(outcome_text(sim, "hash"), NULL, 16));
    session_destroy(player->session);
    input_track_destroy(&player->script.track);
}

START_TEST(racers_and_their_spectator_get_the_offline_result)
{
    Outcome sim = solve_to("girders", "route.jsonl");
    Host host = host_start(ARGV("--course", "girders"));
    Process *spectator = process_start(
        ARGV("hawser-cli", "bot", host.address, "--room", "practice", "--spectate", "--runs", "1"));
    process_await_log(host.process, "watch room=practice", 60);
    Player near;
    Player far;
    player_join(&near, &host, "near", "");
    player_join(&far, &host, "far", "rtt=200,loss=10");
    for (const double since = clock_seconds(); !near.finished || !far.finished;
         keep_awaiting(since, "both finishes")) {
        player_update(&near);
        player_update(&far);
    }
    Outcome seen = process_wait(spectator, 60);
    assert_run_matches(&seen, 0, &sim);
    assert_finished_as(&near, &sim);
    assert_finished_as(&far, &sim);
    host_stop(&host);
    outcome_destroy(&seen);
    outcome_destroy(&sim);
}
END_TEST

START_TEST(stopping_the_server_for_a_while_changes_no_result)
{
    Outcome sim = solve_to("girders", "route.jsonl");
    Host host = host_start(ARGV("--course", "girders"));
    Player player;
    player_join(&player, &host, "Ann", "");
    for (const double since = clock_seconds(); player.ticks < TICK_HZ / 2;
         keep_awaiting(since, "the run to begin"))
        player_update(&player);

    process_signal(host.process, SIGSTOP);
    const SessionStatus *status = session_status(player.session);
    for (const double since = clock_seconds(); status->silence < INPUT_WINDOW * TICK_SECONDS + 1;
         keep_awaiting(since, "the client to miss the server"))
        player_update(&player);
    process_signal(host.process, SIGCONT);

    for (const double since = clock_seconds(); !player.finished; keep_awaiting(since, "the finish"))
        player_update(&player);
    process_await_log(host.process, "ticks dropped", 60);
    assert_finished_as(&player, &sim);
    host_stop(&host);
    outcome_destroy(&sim);
}
END_TEST

static void await_server_ticks(Session *spectator, uint32_t ticks)
{
    const NetStats *stats = &session_status(spectator)->stats;
    const uint32_t snapshots = stats->snapshots + ticks / SNAPSHOT_EVERY;
    for (const double since = clock_seconds(); stats->snapshots < snapshots;
         keep_awaiting(since, "the server's ticks"))
        session_update(spectator, clock_seconds());
}

START_TEST(a_pilot_that_is_held_up_in_a_run_starts_it_again)
{
    const char *map = map_file(
        "pier.tmj",
        MAP_WITH("", MAP_LAYER("{'class':'solid','x':-100,'y':0,'width':2000,'height':10}")));
    Outcome sim = solve_to(map, "route.jsonl");
    Host host = host_start(ARGV("--course", map));
    Process *bot =
        process_start(ARGV("hawser-cli", "bot", host.address, "--room", "practice", "--runs", "1"));
    process_await_log(host.process, "join room=practice", PATIENCE);
    const SessionConfig config = {host.address, "practice", "Bo", .spectator = true};
    Session *spectator = session_create(&config, clock_seconds(), &(Error){0});
    ck_assert_ptr_nonnull(spectator);
    await_server_ticks(spectator, TICK_HZ / 2);
    process_signal(bot, SIGSTOP);
    await_server_ticks(spectator, INPUT_WINDOW + TICK_HZ / 2);
    process_signal(bot, SIGCONT);
    session_destroy(spectator);

    Outcome report = process_wait(bot, PATIENCE);
    assert_run_matches(&report, 0, &sim);
    host_stop(&host);
    outcome_destroy(&report);
    outcome_destroy(&sim);
}
END_TEST

START_TEST(a_client_with_an_empty_cache_finishes_a_custom_course)
{
    const char *map =
        map_file("pier.tmj",
                 MAP_WITH("{'name':'run_speed','value':30}",
                          MAP_LAYER("{'class':'solid','x':-100,'y':0,'width':2000,'height':10}")));
    Outcome sim = solve_to(map, "route.jsonl");
    Host host = host_start(ARGV("--course", map));
    ck_assert_int_eq(unlink(map), 0);
    Outcome bot = process_run(ARGV("hawser-cli", "bot", host.address, "--room", "race", "--inputs",
                                   "route.jsonl", "--runs", "1"));
    assert_run_matches(&bot, 0, &sim);
    host_stop(&host);
    outcome_destroy(&bot);
    outcome_destroy(&sim);
}
END_TEST

START_TEST(failures_name_their_cause)
{
    Host host = host_start(ARGV("--max-clients", "1"));
    assert_fails(ARGV("hawser-server", "--bind", host.address), 1,
                 "already in use: choose another with --port");
    assert_fails(ARGV("hawser-cli", "bot", "bad..name"), 1, "cannot resolve");
    assert_fails(ARGV("hawser-cli", "bot", "127.0.0.1:99999"), 1, "port");

    Process *first = process_start(ARGV("hawser-cli", "watch", host.address));
    process_await_log(host.process, "watch room=race", 60);
    assert_fails(ARGV("hawser-cli", "bot", host.address), 1, "full");

    process_signal(host.process, SIGINT);
    Outcome stopped = process_wait(host.process, 60);
    Outcome told = process_wait(first, 60);
    ck_assert_int_eq(stopped.status, 0);
    ASSERT_MENTIONS(told.err, "shutting down");
    outcome_destroy(&stopped);
    outcome_destroy(&told);
}
END_TEST

RUN_TESTS("race", racers_and_their_spectator_get_the_offline_result,
          stopping_the_server_for_a_while_changes_no_result,
          a_pilot_that_is_held_up_in_a_run_starts_it_again,
          a_client_with_an_empty_cache_finishes_a_custom_course, failures_name_their_cause)
