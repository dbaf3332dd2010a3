#include "client/view/effects/effects.h"
#include "client/view/offline.h"
#include "shared/courses/catalogue.h"
#include "shared/courses/routes.h"
#include "tests/support/suite.h"

typedef struct {
    Course *course;
    Scene scene;
    Lookout lookout;
    int counts[MOMENT_COUNT];
    int total;
} Viewer;

static void look(Viewer *viewer)
{
    const Moments moments = lookout_watch(&viewer->lookout, &viewer->scene);
    for (int i = 0; i < moments.count; i++)
        viewer->counts[moments.items[i].kind]++;
    viewer->total += moments.count;
}

static Viewer viewer_of(const char *name)
{
    Viewer viewer = {.course = catalogue_builtin(name)};
    viewer.scene = (Scene){.course = viewer.course, .has_focus = true};
    game_start(&viewer.scene.focus, &viewer.course->level);
    look(&viewer);
    return viewer;
}

static void hold(Viewer *viewer, Input input, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        game_step(&viewer->scene.focus, input, &viewer->course->level);
        look(viewer);
    }
}

/* On the ground, with nothing counted. */
static Viewer standing_on(const char *name)
{
    Viewer viewer = viewer_of(name);
    hold(&viewer, (Input){0}, TICK_HZ);
    return (Viewer){viewer.course, viewer.scene, .lookout = viewer.lookout};
}

static void watch_tape(Viewer *viewer, const Tape *tape, double frame_rate)
{
    Offline offline;
    offline_start(&offline, viewer->course);
    for (int after = 0; after < 30; after += offline.state.progress.finished) {
        offline_elapse(&offline, 1 / frame_rate);
        while (offline_is_due(&offline))
            offline_step(&offline, tape_at(tape, offline.ticks));
        offline_scene(&offline, &viewer->scene);
        look(viewer);
    }
}

START_TEST(a_race_gives_each_checkpoint_and_the_finish_once_at_any_frame_rate)
{
    const double rates[] = {24, 60, 240};
    for (int i = 0; i < 3; i++) {
        Viewer viewer = viewer_of("ropeway");
        Route route = {0};
        ck_assert(routes_kept(viewer.course, SKILL_ACE, &route));
        watch_tape(&viewer, &route.tape, rates[i]);
        ck_assert_int_eq(viewer.counts[MOMENT_CHECKPOINT], game_stage_count(&viewer.course->level));
        ck_assert_int_eq(viewer.counts[MOMENT_FINISH], 1);
        ck_assert_int_gt(viewer.counts[MOMENT_HOOK], 5);
        ck_assert_int_gt(viewer.counts[MOMENT_RELEASE], 5);
        tape_destroy(&route.tape);
        course_destroy(viewer.course);
    }
}
END_TEST

START_TEST(a_crane_run_latches_and_seats_every_box)
{
    Viewer viewer = viewer_of("calm");
    Route route = pilot_route(&viewer.course->level, NULL, NULL);
    watch_tape(&viewer, &route.tape, 144);
    const Crane *crane = &viewer.scene.focus.crane;
    ck_assert_int_eq(viewer.counts[MOMENT_LATCH], BOX_COUNT);
    ck_assert_int_eq(viewer.counts[MOMENT_SEAT], BOX_COUNT - crane->scuffs);
    ck_assert_int_eq(viewer.counts[MOMENT_SCUFF], crane->scuffs);
    ck_assert_int_eq(viewer.counts[MOMENT_FINISH], 1);
    tape_destroy(&route.tape);
    course_destroy(viewer.course);
}
END_TEST

START_TEST(a_reckless_crane_is_heard_at_each_strike)
{
    Viewer viewer = viewer_of("calm");
    hold(&viewer, (Input){.move = AXIS_MAX, .reel = AXIS_MAX}, 30 * TICK_HZ);
    ck_assert_int_gt(viewer.counts[MOMENT_STRIKE], 0);
    ck_assert_int_eq(viewer.counts[MOMENT_STRIKE], viewer.scene.focus.crane.strikes);
    course_destroy(viewer.course);
}
END_TEST

START_TEST(a_hop_is_one_jump_and_one_landing)
{
    Viewer viewer = standing_on("bridge");
    hold(&viewer, (Input){.buttons = BUTTON_JUMP}, 3 * TICK_HZ);
    ck_assert_int_eq(viewer.counts[MOMENT_JUMP], 1);
    ck_assert_int_eq(viewer.counts[MOMENT_LANDING], 1);
    ck_assert_int_eq(viewer.total, 2);
    course_destroy(viewer.course);
}
END_TEST

START_TEST(a_shot_and_a_respawn_count_once_each)
{
    Viewer viewer = standing_on("bridge");
    hold(&viewer, (Input){.buttons = BUTTON_SHOOT}, 5);
    hold(&viewer, (Input){.buttons = BUTTON_RESPAWN}, 20);
    ck_assert_int_eq(viewer.counts[MOMENT_SHOT], 1);
    ck_assert_int_eq(viewer.counts[MOMENT_FALL], 1);
    ck_assert_int_eq(viewer.counts[MOMENT_RESPAWN], 1);
    course_destroy(viewer.course);
}
END_TEST

START_TEST(ticks_that_are_played_again_are_not_heard_again)
{
    Viewer viewer = standing_on("bridge");
    const RunState before = viewer.scene.focus;
    for (int i = 0; i < 2; i++) {
        viewer.scene.focus = before;
        hold(&viewer, (Input){.buttons = BUTTON_JUMP}, 10);
    }
    ck_assert_int_eq(viewer.total, 1);
    course_destroy(viewer.course);
}
END_TEST

START_TEST(a_correction_neither_hooks_nor_passes_a_checkpoint_twice)
{
    Viewer viewer = standing_on("bridge");
    Racer *racer = &viewer.scene.focus.racer;
    for (uint32_t i = 1; i <= 3; i++) {
        racer->progress.ticks += 10;
        racer->progress.stage = i % 2;
        racer->body.attached = i % 2;
        viewer.scene.focus_offset.x = i - 1;
        look(&viewer);
    }
    ck_assert_int_eq(viewer.counts[MOMENT_CHECKPOINT], 1);
    ck_assert_int_eq(viewer.counts[MOMENT_HOOK], 1);
    ck_assert_int_eq(viewer.total, 2);
    course_destroy(viewer.course);
}
END_TEST

START_TEST(following_somebody_else_or_seeking_is_no_moment)
{
    Viewer viewer = standing_on("bridge");
    Progress *progress = &viewer.scene.focus.progress;
    viewer.scene.focus_who.slot++;
    *progress = (Progress){progress->ticks + 1, .stage = 1};
    look(&viewer);
    *progress = (Progress){progress->ticks + 5 * TICK_HZ, .stage = 2};
    look(&viewer);
    ck_assert_int_eq(viewer.total, 0);
    course_destroy(viewer.course);
}
END_TEST

START_TEST(a_landing_squashes_and_shakes_and_then_settles)
{
    Effects effects = {0};
    effects_add(&effects, (Moment){MOMENT_LANDING, .strength = 1});
    ck_assert_double_gt(effects_squash(&effects), 0.2);
    ck_assert_double_gt(vec_length(effects_shake(&effects)), 1);
    effects.now += 1;
    ck_assert_double_eq_tol(effects_squash(&effects), 0, 0.001);
    ck_assert_double_lt(vec_length(effects_shake(&effects)), 0.01);
}
END_TEST

static size_t vertices_of(MomentKind kind, double age, bool reduced_motion)
{
    Canvas canvas = {0};
    canvas_begin(&canvas, (Vec2){960, 720});
    canvas.space = (Space){{480, 360}, 15, true};
    Effects effects = {0};
    effects_add(&effects, (Moment){kind, .way = {0, 1}, .strength = 1});
    effects.now = age;
    effects_draw(&(Frame){&canvas, .reduced_motion = reduced_motion}, &effects);
    const size_t count = canvas.vertex_count;
    canvas_release(&canvas);
    return count;
}

START_TEST(every_moment_of_a_run_shows_for_a_while_and_reduced_motion_drops_its_debris)
{
    for (MomentKind kind = 0; kind <= MOMENT_STRIKE; kind++) {
        ck_assert_uint_gt(vertices_of(kind, 0.1, false), 0);
        ck_assert_uint_eq(vertices_of(kind, 3, false), 0);
    }
    ck_assert_uint_gt(vertices_of(MOMENT_FINISH, 0.1, true), 0);
    ck_assert_uint_lt(vertices_of(MOMENT_FINISH, 0.1, true),
                      vertices_of(MOMENT_FINISH, 0.1, false) / 2);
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
