#include "client/app/render/effects.h"
#include "tests/support/suite.h"

START_TEST(a_landing_squashes_and_shakes_and_then_settles)
{
    Effects effects = {0};
    effects_add(&effects, (GameEvent){GAME_EVENT_LANDING, .strength = 1});
    ck_assert_double_gt(effects_squash(&effects, 0), 0.2);
    ck_assert_double_gt(vec_length(effects_shake(&effects)), 1);
    effects.now += 1;
    ck_assert_double_eq_tol(effects_squash(&effects, 0), 0, 0.001);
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
    effects_draw(&(Frame){&canvas, .reduced_motion = reduced_motion}, &effects, 1);
    const size_t count = canvas.vertex_count;
    canvas_release(&canvas);
    return count;
}

START_TEST(every_event_of_a_run_shows_for_a_while_and_reduced_motion_drops_its_debris)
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

RUN_TESTS("effects", a_landing_squashes_and_shakes_and_then_settles,
          every_event_of_a_run_shows_for_a_while_and_reduced_motion_drops_its_debris)
