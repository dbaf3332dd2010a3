#include "client/game/medal.h"
#include "client/game/personal_bests.h"
#include "client/game/time_trial.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

static const char *const games[] = {"bridge", "calm"};

/* The ace's run, begun after a wait of `late` ticks. */
static Replay run_on(const char *name, uint32_t late)
{
    Course *course = catalogue_builtin(name);
    Route route = kept_routes_best(course, NULL, NULL);
    for (size_t i = 0; i < route.track.count; i++)
        route.track.changes[i].tick += late;
    const Replay replay =
        replay_create(course, &route.track, REPLAY_TICKS_MAX, &(Author){.name = "../ann"});
    ck_assert(replay.progress.finished);
    input_track_destroy(&route.track);
    course_release(course);
    return replay;
}

/* The player gave the inputs of `played`, and the server reports the result of `run`. */
static void confirm(TimeTrial *trial, const Replay *played, const Replay *run)
{
    const Result result = {.who.name = "../ann",
                           .ticks = run->progress.ticks,
                           .time_ms = run->progress.time_ms,
                           .hash = run->hash};
    time_trial_finish(trial, &result, &played->track, &result.who, 1);
}

static uint32_t time_on_disk(const Course *course)
{
    TimeTrial trial = {0};
    time_trial_enter(&trial, course);
    const uint32_t time_ms = ghost_time(trial.best);
    time_trial_destroy(&trial);
    return time_ms;
}

START_TEST(a_medal_is_won_up_to_its_very_millisecond)
{
    const uint32_t limits[] = {10000, 12000, 15000, 20000};
    for (Medal medal = MEDAL_ACE; medal > MEDAL_NONE; medal--) {
        ck_assert_int_eq(medal_for(limits[MEDAL_ACE - medal], 10000), medal);
        ck_assert_int_eq(medal_for(limits[MEDAL_ACE - medal] + 1, 10000), medal - 1);
    }
    ck_assert_int_eq(medal_for(5000, 0), MEDAL_NONE);
    ck_assert_int_eq(medal_for(0, 5000), MEDAL_NONE);
    ck_assert_uint_eq(medal_time(MEDAL_BRONZE, UINT32_MAX - 1), UINT32_MAX);
}
END_TEST

START_TEST(a_gap_has_a_sign)
{
    char text[TIME_TEXT_SIZE];
    ck_assert_str_eq(time_trial_gap_text(text, 1000, 1250), "−0.250");
    ck_assert_str_eq(time_trial_gap_text(text, 63005, 1000), "+1:02.005");
    ck_assert_str_eq(time_trial_gap_text(text, 7, 7), "±0.000");
}
END_TEST

START_TEST(only_a_confirmed_faster_run_replaces_the_best)
{
    Replay slow = run_on("calm", 60);
    Replay fast = run_on("calm", 0);
    TimeTrial trial = {0};
    time_trial_enter(&trial, slow.course);
    ck_assert_uint_eq(time_on_disk(slow.course), 0);
    confirm(&trial, &slow, &slow);
    ck_assert_uint_eq(time_on_disk(slow.course), slow.progress.time_ms);

    confirm(&trial, &fast, &fast);
    ck_assert_uint_eq(trial.finish.best_before_ms, slow.progress.time_ms);
    confirm(&trial, &slow, &slow);
    ck_assert_uint_eq(ghost_time(trial.best), fast.progress.time_ms);
    Error error;
    ck_assert(personal_bests_save(&slow, &error)); /* as another window would */

    size_t count;
    BestEntry *entries = personal_bests_list(&count);
    ck_assert_uint_eq(count, 1);
    ck_assert_uint_eq(entries[0].time_ms, fast.progress.time_ms);
    ck_assert_ptr_null(strstr(strrchr(entries[0].path, '/'), "ann"));
    free(entries);
    time_trial_destroy(&trial);
    replay_destroy(&slow);
    replay_destroy(&fast);
}
END_TEST

START_TEST(where_the_server_ran_other_inputs_its_copy_is_saved)
{
    Replay sent = run_on("calm", 0);
    Replay run = run_on("calm", 60);
    TimeTrial trial = {0};
    time_trial_enter(&trial, sent.course);
    confirm(&trial, &sent, &run);
    ck_assert_uint_eq(time_on_disk(run.course), 0);
    time_trial_offer(&trial, &run, NULL);
    ck_assert_uint_eq(time_on_disk(run.course), run.progress.time_ms);
    time_trial_destroy(&trial);
    replay_destroy(&sent);
    replay_destroy(&run);
}
END_TEST

START_TEST(a_false_or_foreign_replay_is_no_ghost)
{
    Replay run = run_on("bridge", 0);
    Replay foreign = run_on("calm", 0);
    TimeTrial trial = {0};
    time_trial_enter(&trial, run.course);
    run.progress.time_ms--;
    time_trial_offer(&trial, &run, &run);
    ck_assert(!trial.best && !trial.record);
    ck_assert_ptr_nonnull(strstr(trial.trouble.text, "claims a time"));
    time_trial_offer(&trial, &foreign, &foreign);
    ck_assert(!trial.best && !trial.record);
    ck_assert_ptr_nonnull(strstr(trial.trouble.text, "another course"));
    time_trial_destroy(&trial);
    replay_destroy(&run);
    replay_destroy(&foreign);
}
END_TEST

START_TEST(a_damaged_best_is_reported_and_then_replaced)
{
    Replay run = run_on("bridge", 0);
    char path[PATH_SIZE];
    Error error;
    ck_assert(personal_bests_path(path, run.course->hash, &error) &&
              personal_bests_save(&run, &error));
    scratch_write(path, "junk");
    TimeTrial trial = {0};
    time_trial_enter(&trial, run.course);
    ck_assert_ptr_nonnull(strstr(trial.trouble.text, path));
    confirm(&trial, &run, &run);
    ck_assert_uint_eq(time_on_disk(run.course), run.progress.time_ms);
    time_trial_destroy(&trial);
    replay_destroy(&run);
}
END_TEST

START_TEST(a_run_is_level_with_its_own_ghost_all_the_way)
{
    for (int game = 0; game < 2; game++) {
        Replay run = run_on(games[game], 0);
        const Level *level = &run.course->level;
        TimeTrial trial = {0};
        time_trial_enter(&trial, run.course);
        time_trial_offer(&trial, &run, &run);
        Scene scene = {.has_focus = true, .focus_is_own = true};
        const Progress *progress = &scene.focus.progress;
        game_start(&scene.focus, level);
        while (progress->ticks + 1 < run.progress.ticks) {
            game_step(&scene.focus, input_track_at(&run.track, progress->ticks), level);
            if (progress->ticks % 7 != 0)
                continue;
            const Ghosts ghosts = time_trial_ghosts(&trial, &scene);
            const Vec2 pos = game_pose(&scene.focus, 0, level).pos;
            ck_assert_int_eq(ghosts.count, 1);
            ck_assert_double_lt(vec_distance(ghosts.items[0].pose.pos, pos), 1e-9);
            ck_assert_uint_eq(ghost_split(trial.best, progress), progress->split_ms);
        }
        ck_assert_uint_gt(progress->stage, 0);
        time_trial_destroy(&trial);
        replay_destroy(&run);
    }
}
END_TEST

START_TEST(a_cranes_ghost_waits_for_the_first_input)
{
    Replay best = run_on("calm", 60);
    Replay run = run_on("calm", 200);
    const Level *level = &run.course->level;
    TimeTrial trial = {0};
    time_trial_enter(&trial, run.course);
    time_trial_offer(&trial, &best, NULL);
    Scene scene = {.has_focus = true, .focus_is_own = true};
    input_track_play(&run.track, level, 200, &scene.focus);
    ck_assert_int_eq(time_trial_ghosts(&trial, &scene).count, 0);
    input_track_play(&run.track, level, 700, &scene.focus);
    const Vec2 ghost = time_trial_ghosts(&trial, &scene).items[0].pose.pos;
    ck_assert_double_lt(vec_distance(ghost, game_pose(&scene.focus, 0, level).pos), 1e-9);
    time_trial_destroy(&trial);
    replay_destroy(&best);
    replay_destroy(&run);
}
END_TEST

START_TEST(playback_steps_seeks_and_slows_within_the_run)
{
    Replay run = run_on("bridge", 0);
    Playback playback = playback_create(&run);
    for (int i = 0; i < 9; i++)
        playback_shift(&playback, -1);
    playback_elapse(&playback, 1);
    ck_assert_double_eq(playback.tick, TICK_HZ / 8.0);
    playback_step(&playback, -1);
    playback_elapse(&playback, 1);
    ck_assert_double_eq(playback.tick, 7);

    playback_seek(&playback, 1e9);
    Scene scene;
    playback_scene(&playback, playback.tick, &scene);
    ck_assert(scene.focus.progress.finished);
    ck_assert_uint_eq(scene.focus.progress.time_ms, run.progress.time_ms);
    playback_toggle(&playback);
    ck_assert(playback.tick == 0 && !playback.paused);
    playback_destroy(&playback);
    replay_destroy(&run);
}
END_TEST

RUN_TESTS("time_trial", a_medal_is_won_up_to_its_very_millisecond, a_gap_has_a_sign,
          only_a_confirmed_faster_run_replaces_the_best,
          where_the_server_ran_other_inputs_its_copy_is_saved,
          a_false_or_foreign_replay_is_no_ghost, a_damaged_best_is_reported_and_then_replaced,
          a_run_is_level_with_its_own_ghost_all_the_way, a_cranes_ghost_waits_for_the_first_input,
          playback_steps_seeks_and_slows_within_the_run)
