#include "client/app/render/race/rope_animation.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

static Level floor_level(void)
{
    return sketch_finish(sketch_with_floor(), KIT_CLASSIC, (Vec2){0, 1});
}

static RopeCurve settled(RopeSpan span)
{
    Level level = floor_level();
    RopeCurve curve = {0};
    for (int frame = 0; frame < 600; frame++)
        rope_curve_follow(&curve, span, &level, 1.0 / 60);
    level_destroy(&level);
    return curve;
}

START_TEST(a_slack_rope_sags_and_is_no_longer_than_it_is)
{
    const RopeCurve curve = settled((RopeSpan){{{0, 20}, {6, 20}}, 9});
    /* Pulled down into a V, it would sag by sqrt(4.5^2 - 3^2) = 3.35. */
    const Vec2 middle = rope_curve_point(&curve, 0.5);
    ck_assert_double_eq_tol(middle.x, 3, 1e-6);
    ck_assert(middle.y < 20 - 2 && middle.y > 20 - 3.35);
    double length = 0;
    for (int i = 0; i < 100; i++)
        length += vec_distance(rope_curve_point(&curve, i / 100.0),
                               rope_curve_point(&curve, (i + 1) / 100.0));
    ck_assert(length > 8 && length <= 9);
}
END_TEST

START_TEST(a_slack_rope_rests_on_the_floor)
{
    const RopeCurve curve = settled((RopeSpan){{{0, 0.5}, {5, 0.5}}, 12});
    for (int end = 0; end < 2; end++) {
        ck_assert_double_eq_tol(rope_curve_control(&curve, end).y, CURVE_RADIUS, 1e-3);
        ck_assert_double_lt(vec_length(curve.vel[end]), 0.1);
    }
    for (int i = 0; i <= 20; i++)
        ck_assert_double_ge(rope_curve_point(&curve, i / 20.0).y, 0);
    ck_assert_double_lt(rope_curve_point(&curve, 0.5).y, 0.2);
}
END_TEST

START_TEST(a_taut_rope_is_straight_at_once_and_through_a_swing)
{
    Level level = floor_level();
    const Vec2 anchor = {0, 20};
    RopeCurve curve = settled((RopeSpan){{anchor, {0, 12}}, 14});
    for (int frame = 0; frame < 60; frame++) {
        const Vec2 way = {sin(frame / 20.0), -cos(frame / 20.0)};
        rope_curve_follow(&curve, (RopeSpan){{anchor, vec_along(anchor, way, 8)}, 8}, &level,
                          1.0 / 60);
        for (int i = 0; i <= 10; i++)
            ck_assert_double_eq_tol(
                vec_cross(vec_sub(rope_curve_point(&curve, i / 10.0), anchor), way), 0, 1e-9);
    }
    level_destroy(&level);
}
END_TEST

/* The middle of a slack rope that has been carried to the right for a second, less its ends'. */
static Vec2 carried_at(int frames_a_second)
{
    Level level = floor_level();
    RopeCurve curve = {0};
    for (int frame = 0; frame <= frames_a_second; frame++) {
        const double x = 10.0 * frame / frames_a_second;
        rope_curve_follow(&curve, (RopeSpan){{{x - 2, 20}, {x + 2, 20}}, 8}, &level,
                          1.0 / frames_a_second);
    }
    level_destroy(&level);
    return vec_sub(rope_curve_point(&curve, 0.5), (Vec2){10, 20});
}

START_TEST(a_carried_rope_trails_alike_at_any_frame_rate)
{
    ck_assert_double_lt(carried_at(60).x, -0.5);
    const int rates[] = {17, 30, 144, 500};
    for (int i = 0; i < 4; i++)
        ASSERT_NEAR(carried_at(rates[i]), carried_at(60), 0.01);
}
END_TEST

START_TEST(a_rival_keeps_its_rope_when_another_leaves)
{
    Course course = {.level = floor_level()};
    Scene scene = {.course = &course, .rival_count = 2};
    scene.rivals[0] = (Rival){.who.slot = 4};
    scene.rivals[1] = (Rival){.who.slot = 9, .pose = {{10, 20}, {0, 20}, true}};
    RopeAnimations ropes = {0};
    for (int frame = 0; frame < 20; frame++) {
        scene.rivals[1].pose.pos.x -= 0.3; /* faster than any winch */
        rope_animations_update(&ropes, &scene, 1.0 / 60);
    }
    ck_assert(!ropes.rivals[0].curve.live);
    scene.rivals[0] = scene.rivals[1];
    scene.rival_count = 1;
    rope_animations_update(&ropes, &scene, 1.0 / 60);
    ck_assert_double_lt(rope_curve_point(&ropes.rivals[0].curve, 0.5).y, 19.5);
    level_destroy(&course.level);
}
END_TEST

RUN_TESTS("curve", a_slack_rope_sags_and_is_no_longer_than_it_is, a_slack_rope_rests_on_the_floor,
          a_taut_rope_is_straight_at_once_and_through_a_swing,
          a_carried_rope_trails_alike_at_any_frame_rate, a_rival_keeps_its_rope_when_another_leaves)
