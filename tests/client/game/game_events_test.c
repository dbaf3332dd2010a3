#include "client/game/game_events.h"
#include "client/game/local_run.h"
#include "shared/bot/kept_routes.h"
#include "shared/bot/solver.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/course/tiled/tiled.h"
#include "tests/support/suite.h"

typedef struct {
    Course *course;
    Scene scene;
    EventDetector detector;
    int counts[GAME_EVENT_COUNT];
    int total;
} Observer;

static void look(Observer *observer)
{
    const GameEvents events = event_detector_update(&observer->detector, &observer->scene);
    for (int i = 0; i < events.count; i++)
        observer->counts[events.items[i].kind]++;
    observer->total += events.count;
}

static Observer client_view_of(const char *name)
{
    Observer observer = {.course = catalogue_builtin(name)};
    observer.scene = (Scene){.course = observer.course, .has_focus = true};
    game_start(&observer.scene.focus, &observer.course->level);
    look(&observer);
    return observer;
}

static void hold(Observer *observer, Input input, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        game_step(&observer->scene.focus, input_alone(input), &observer->course->level);
        look(observer);
    }
}

/* On the ground, with nothing counted. */
static Observer standing_on(const char *name)
{
    Observer observer = client_view_of(name);
    hold(&observer, (Input){0}, TICK_HZ);
    return (Observer){observer.course, observer.scene, .detector = observer.detector};
}

START_TEST(a_plate_and_its_door_are_each_heard_once)
{
    Error error;
    Observer observer = {.course =
                             tiled_load(HAWSER_SOURCE_DIR "/docs/examples/doors.tmj", &error)};
    observer.scene = (Scene){.course = observer.course, .has_focus = true};
    game_start(&observer.scene.focus, &observer.course->level);
    hold(&observer, (Input){.move = -AXIS_MAX}, TICK_HZ);
    ck_assert_int_eq(observer.counts[GAME_EVENT_DOOR_SHUT], 0);
    hold(&observer, (Input){0}, 3 * TICK_HZ);
    ck_assert_int_eq(observer.counts[GAME_EVENT_PLATE], 1);
    ck_assert_int_eq(observer.counts[GAME_EVENT_DOOR_OPEN], 1);
    ck_assert_int_eq(observer.counts[GAME_EVENT_DOOR_SHUT], 1);
    course_release(observer.course);
}
END_TEST

static void step_along(Observer *observer, const InputTrack *track)
{
    RunState *state = &observer->scene.focus;
    game_step(state, input_track_at(track, state->progress.ticks), &observer->course->level);
    look(observer);
}

START_TEST(each_device_is_heard_and_a_rollback_repeats_none)
{
    Error error;
    Course *course = tiled_load(HAWSER_SOURCE_DIR "/docs/examples/devices.tmj", &error);
    Route route = solver_solve(&course->level, NULL, NULL);
    ck_assert(route.progress.finished);
    Observer steady = {course, .scene = {.course = course, .has_focus = true}};
    game_start(&steady.scene.focus, &course->level);
    look(&steady);
    Observer shaken = steady;
    while (!steady.scene.focus.progress.finished) {
        const Race stale = steady.scene.focus.race;
        step_along(&steady, &route.track);
        shaken.scene.focus = steady.scene.focus;
        look(&shaken);
        if (stale.devices.active == steady.scene.focus.race.devices.active)
            continue;
        /* Each change is taken back for a tick, and then comes again. */
        step_along(&steady, &route.track);
        shaken.scene.focus = steady.scene.focus;
        shaken.scene.focus.race.devices = stale.devices;
        look(&shaken);
    }
    for (int kind = GAME_EVENT_CRACK; kind <= GAME_EVENT_ZONE; kind++) {
        ck_assert_msg(steady.counts[kind] > 0, "event %d was not heard", kind);
        ck_assert_int_eq(shaken.counts[kind], steady.counts[kind]);
    }
    ck_assert_int_eq(steady.counts[GAME_EVENT_PORTAL], 1);
    ck_assert_int_eq(steady.counts[GAME_EVENT_RESPAWN], 0);
    input_track_destroy(&route.track);
    course_release(course);
}
END_TEST

static void watch_tape(Observer *observer, const InputTrack *track, double frame_rate)
{
    LocalRun local_run;
    local_run_start(&local_run, observer->course);
    for (int after = 0; after < 30; after += local_run.state.progress.finished) {
        local_run_elapse(&local_run, 1 / frame_rate);
        while (local_run_is_due(&local_run))
            local_run_step(&local_run, input_track_at(track, local_run.ticks));
        local_run_scene(&local_run, &observer->scene);
        look(observer);
    }
}

START_TEST(a_race_gives_each_checkpoint_and_the_finish_once_at_any_frame_rate)
{
    const double rates[] = {24, 60, 240};
    for (int i = 0; i < 3; i++) {
        Observer observer = client_view_of("ropeway");
        Route route = {0};
        ck_assert(kept_routes_find(observer.course, SKILL_ACE, &route));
        watch_tape(&observer, &route.track, rates[i]);
        ck_assert_int_eq(observer.counts[GAME_EVENT_CHECKPOINT],
                         game_stage_count(&observer.course->level));
        ck_assert_int_eq(observer.counts[GAME_EVENT_FINISH], 1);
        ck_assert_int_gt(observer.counts[GAME_EVENT_HOOK], 5);
        ck_assert_int_gt(observer.counts[GAME_EVENT_RELEASE], 5);
        input_track_destroy(&route.track);
        course_release(observer.course);
    }
}
END_TEST

START_TEST(a_crane_run_latches_and_seats_every_box)
{
    Observer observer = client_view_of("calm");
    Route route = pilot_route(&observer.course->level, NULL, NULL);
    watch_tape(&observer, &route.track, 144);
    const Crane *crane = &observer.scene.focus.crane;
    ck_assert_int_eq(observer.counts[GAME_EVENT_LATCH], BOX_COUNT);
    ck_assert_int_eq(observer.counts[GAME_EVENT_SEAT], BOX_COUNT - crane->scuffs);
    ck_assert_int_eq(observer.counts[GAME_EVENT_SCUFF], crane->scuffs);
    ck_assert_int_eq(observer.counts[GAME_EVENT_FINISH], 1);
    input_track_destroy(&route.track);
    course_release(observer.course);
}
END_TEST

START_TEST(a_reckless_crane_is_heard_at_each_strike)
{
    Observer observer = client_view_of("calm");
    hold(&observer, (Input){.move = AXIS_MAX, .reel = AXIS_MAX}, 30 * TICK_HZ);
    ck_assert_int_gt(observer.counts[GAME_EVENT_STRIKE], 0);
    ck_assert_int_eq(observer.counts[GAME_EVENT_STRIKE], observer.scene.focus.crane.strikes);
    course_release(observer.course);
}
END_TEST

START_TEST(a_hop_is_one_jump_and_one_landing)
{
    Observer observer = standing_on("bridge");
    hold(&observer, (Input){.buttons = BUTTON_JUMP}, 3 * TICK_HZ);
    ck_assert_int_eq(observer.counts[GAME_EVENT_JUMP], 1);
    ck_assert_int_eq(observer.counts[GAME_EVENT_LANDING], 1);
    ck_assert_int_eq(observer.total, 2);
    course_release(observer.course);
}
END_TEST

START_TEST(a_shot_and_a_respawn_count_once_each)
{
    Observer observer = standing_on("bridge");
    hold(&observer, (Input){.buttons = BUTTON_SHOOT}, 5);
    hold(&observer, (Input){.buttons = BUTTON_RESPAWN}, 20);
    ck_assert_int_eq(observer.counts[GAME_EVENT_SHOT], 1);
    ck_assert_int_eq(observer.counts[GAME_EVENT_FALL], 1);
    ck_assert_int_eq(observer.counts[GAME_EVENT_RESPAWN], 1);
    course_release(observer.course);
}
END_TEST

START_TEST(ticks_that_are_played_again_are_not_heard_again)
{
    Observer observer = standing_on("bridge");
    const RunState before = observer.scene.focus;
    for (int i = 0; i < 2; i++) {
        observer.scene.focus = before;
        hold(&observer, (Input){.buttons = BUTTON_JUMP}, 10);
    }
    ck_assert_int_eq(observer.total, 1);
    course_release(observer.course);
}
END_TEST

START_TEST(a_correction_neither_hooks_nor_passes_a_checkpoint_twice)
{
    Observer observer = standing_on("bridge");
    Race *race = &observer.scene.focus.race;
    for (uint32_t i = 1; i <= 3; i++) {
        race->progress.ticks += 10;
        race->progress.stage = i % 2;
        race->racers[0].body.attached = i % 2;
        observer.scene.focus_offsets[0].x = i - 1;
        look(&observer);
    }
    ck_assert_int_eq(observer.counts[GAME_EVENT_CHECKPOINT], 1);
    ck_assert_int_eq(observer.counts[GAME_EVENT_HOOK], 1);
    ck_assert_int_eq(observer.total, 2);
    course_release(observer.course);
}
END_TEST

START_TEST(following_somebody_else_or_seeking_is_no_event)
{
    Observer observer = standing_on("bridge");
    Progress *progress = &observer.scene.focus.progress;
    observer.scene.focus_who.slot++;
    *progress = (Progress){progress->ticks + 1, .stage = 1};
    look(&observer);
    *progress = (Progress){progress->ticks + 5 * TICK_HZ, .stage = 2};
    look(&observer);
    ck_assert_int_eq(observer.total, 0);
    course_release(observer.course);
}
END_TEST

RUN_TESTS("game_events", a_plate_and_its_door_are_each_heard_once,
          each_device_is_heard_and_a_rollback_repeats_none,
          a_race_gives_each_checkpoint_and_the_finish_once_at_any_frame_rate,
          a_crane_run_latches_and_seats_every_box, a_reckless_crane_is_heard_at_each_strike,
          a_hop_is_one_jump_and_one_landing, a_shot_and_a_respawn_count_once_each,
          ticks_that_are_played_again_are_not_heard_again,
          a_correction_neither_hooks_nor_passes_a_checkpoint_twice,
          following_somebody_else_or_seeking_is_no_event)
