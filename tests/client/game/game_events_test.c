#include "client/app/render/effects.h"
#include "client/game/local_run.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/suite.h"

typedef struct {
    Course *course;
    Scene scene;
    EventDetector detector;
    int counts[GAME_EVENT_COUNT];
    int total;
} ClientView;

static void look(ClientView *viewer)
{
    const GameEvents events = event_detector_update(&viewer->detector, &viewer->scene);
    for (int i = 0; i < events.count; i++)
        viewer->counts[events.items[i].kind]++;
    viewer->total += events.count;
}

static ClientView client_view_of(const char *name)
{
    ClientView viewer = {.course = catalogue_builtin(name)};
    viewer.scene = (Scene){.course = viewer.course, .has_focus = true};
    game_start(&viewer.scene.focus, &viewer.course->level);
    look(&viewer);
    return viewer;
}

static void hold(ClientView *viewer, Input input, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        game_step(&viewer->scene.focus, input, &viewer->course->level);
        look(viewer);
    }
}

/* On the ground, with nothing counted. */
static ClientView standing_on(const char *name)
{
    ClientView viewer = client_view_of(name);
    hold(&viewer, (Input){0}, TICK_HZ);
    return (ClientView){viewer.course, viewer.scene, .detector = viewer.detector};
}

static void watch_tape(ClientView *viewer, const InputTrack *track, double frame_rate)
{
    LocalRun local_run;
    local_run_start(&local_run, viewer->course);
    for (int after = 0; after < 30; after += local_run.state.progress.finished) {
        local_run_elapse(&local_run, 1 / frame_rate);
        while (local_run_is_due(&local_run))
            local_run_step(&local_run, input_track_at(track, local_run.ticks));
        local_run_scene(&local_run, &viewer->scene);
        look(viewer);
    }
}

START_TEST(a_race_gives_each_checkpoint_and_the_finish_once_at_any_frame_rate)
{
    const double rates[] = {24, 60, 240};
    for (int i = 0; i < 3; i++) {
        ClientView viewer = client_view_of("ropeway");
        Route route = {0};
        ck_assert(kept_routes_find(viewer.course, SKILL_ACE, &route));
        watch_tape(&viewer, &route.track, rates[i]);
        ck_assert_int_eq(viewer.counts[GAME_EVENT_CHECKPOINT],
                         game_stage_count(&viewer.course->level));
        ck_assert_int_eq(viewer.counts[GAME_EVENT_FINISH], 1);
        ck_assert_int_gt(viewer.counts[GAME_EVENT_HOOK], 5);
        ck_assert_int_gt(viewer.counts[GAME_EVENT_RELEASE], 5);
        input_track_destroy(&route.track);
        course_release(viewer.course);
    }
}
END_TEST

START_TEST(a_crane_run_latches_and_seats_every_box)
{
    ClientView viewer = client_view_of("calm");
    Route route = pilot_route(&viewer.course->level, NULL, NULL);
    watch_tape(&viewer, &route.track, 144);
    const Crane *crane = &viewer.scene.focus.crane;
    ck_assert_int_eq(viewer.counts[GAME_EVENT_LATCH], BOX_COUNT);
    ck_assert_int_eq(viewer.counts[GAME_EVENT_SEAT], BOX_COUNT - crane->scuffs);
    ck_assert_int_eq(viewer.counts[GAME_EVENT_SCUFF], crane->scuffs);
    ck_assert_int_eq(viewer.counts[GAME_EVENT_FINISH], 1);
    input_track_destroy(&route.track);
    course_release(viewer.course);
}
END_TEST

START_TEST(a_reckless_crane_is_heard_at_each_strike)
{
    ClientView viewer = client_view_of("calm");
    hold(&viewer, (Input){.move = AXIS_MAX, .reel = AXIS_MAX}, 30 * TICK_HZ);
    ck_assert_int_gt(viewer.counts[GAME_EVENT_STRIKE], 0);
    ck_assert_int_eq(viewer.counts[GAME_EVENT_STRIKE], viewer.scene.focus.crane.strikes);
    course_release(viewer.course);
}
END_TEST

START_TEST(a_hop_is_one_jump_and_one_landing)
{
    ClientView viewer = standing_on("bridge");
    hold(&viewer, (Input){.buttons = BUTTON_JUMP}, 3 * TICK_HZ);
    ck_assert_int_eq(viewer.counts[GAME_EVENT_JUMP], 1);
    ck_assert_int_eq(viewer.counts[GAME_EVENT_LANDING], 1);
    ck_assert_int_eq(viewer.total, 2);
    course_release(viewer.course);
}
END_TEST

START_TEST(a_shot_and_a_respawn_count_once_each)
{
    ClientView viewer = standing_on("bridge");
    hold(&viewer, (Input){.buttons = BUTTON_SHOOT}, 5);
    hold(&viewer, (Input){.buttons = BUTTON_RESPAWN}, 20);
    ck_assert_int_eq(viewer.counts[GAME_EVENT_SHOT], 1);
    ck_assert_int_eq(viewer.counts[GAME_EVENT_FALL], 1);
    ck_assert_int_eq(viewer.counts[GAME_EVENT_RESPAWN], 1);
    course_release(viewer.course);
}
END_TEST

START_TEST(ticks_that_are_played_again_are_not_heard_again)
{
    ClientView viewer = standing_on("bridge");
    const RunState before = viewer.scene.focus;
    for (int i = 0; i < 2; i++) {
        viewer.scene.focus = before;
        hold(&viewer, (Input){.buttons = BUTTON_JUMP}, 10);
    }
    ck_assert_int_eq(viewer.total, 1);
    course_release(viewer.course);
}
END_TEST

START_TEST(a_correction_neither_hooks_nor_passes_a_checkpoint_twice)
{
    ClientView viewer = standing_on("bridge");
    Racer *racer = &viewer.scene.focus.racer;
    for (uint32_t i = 1; i <= 3; i++) {
        racer->progress.ticks += 10;
        racer->progress.stage = i % 2;
        racer->body.attached = i % 2;
        viewer.scene.focus_offset.x = i - 1;
        look(&viewer);
    }
    ck_assert_int_eq(viewer.counts[GAME_EVENT_CHECKPOINT], 1);
    ck_assert_int_eq(viewer.counts[GAME_EVENT_HOOK], 1);
    ck_assert_int_eq(viewer.total, 2);
    course_release(viewer.course);
}
END_TEST

START_TEST(following_somebody_else_or_seeking_is_no_moment)
{
    ClientView viewer = standing_on("bridge");
    Progress *progress = &viewer.scene.focus.progress;
    viewer.scene.focus_who.slot++;
    *progress = (Progress){progress->ticks + 1, .stage = 1};
    look(&viewer);
    *progress = (Progress){progress->ticks + 5 * TICK_HZ, .stage = 2};
    look(&viewer);
    ck_assert_int_eq(viewer.total, 0);
    course_release(viewer.course);
}
END_TEST

START_TEST(a_landing_squashes_and_shakes_and_then_settles)
{
    Effects effects = {0};
    effects_add(&effects, (GameEvent){GAME_EVENT_LANDING, .strength = 1});
    ck_assert_double_gt(effects_squash(&effects), 0.2);
    ck_assert_double_gt(vec_length(effects_shake(&effects)), 1);
    effects.now += 1;
    ck_assert_double_eq_tol(effects_squash(&effects), 0, 0.001);
    ck_assert_double_lt(vec_length(effects_shake(&effects)), 0.01);
}
END_TEST

static size_t vertices_of(GameEventKind kind, double age, bool reduced_motion)
{
    Canvas canvas = {0};
    canvas_begin(&canvas, (Vec2){960, 720});
    canvas.space = (Transform){{480, 360}, 15, true};
    Effects effects = {0};
    effects_add(&effects, (GameEvent){kind, .way = {0, 1}, .strength = 1});
    effects.now = age;
    effects_draw(&(Frame){&canvas, .reduced_motion = reduced_motion}, &effects);
    const size_t count = canvas.vertex_count;
    canvas_release(&canvas);
    return count;
}

START_TEST(every_moment_of_a_run_shows_for_a_while_and_reduced_motion_drops_its_debris)
{
    for (GameEventKind kind = 0; kind <= GAME_EVENT_STRIKE; kind++) {
        ck_assert_uint_gt(vertices_of(kind, 0.1, false), 0);
        ck_assert_uint_eq(vertices_of(kind, 3, false), 0);
    }
    ck_assert_uint_gt(vertices_of(GAME_EVENT_FINISH, 0.1, true), 0);
    ck_assert_uint_lt(vertices_of(GAME_EVENT_FINISH, 0.1, true),
                      vertices_of(GAME_EVENT_FINISH, 0.1, false) / 2);
}
END_TEST

RUN_TESTS("moment", a_race_gives_each_checkpoint_and_the_finish_once_at_any_frame_rate,
          a_crane_run_latches_and_seats_every_box, a_reckless_crane_is_heard_at_each_strike,
          a_hop_is_one_jump_and_one_landing, a_shot_and_a_respawn_count_once_each,
          ticks_that_are_played_again_are_not_heard_again,
          a_correction_neither_hooks_nor_passes_a_checkpoint_twice,
          following_somebody_else_or_seeking_is_no_moment,
          a_landing_squashes_and_shakes_and_then_settles,
          every_moment_of_a_run_shows_for_a_while_and_reduced_motion_drops_its_debris)
