#include "client/app/gfx/camera.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

static const Vec2 span = {40, 25};

static Vec2 centre_after_a_second_at(int frames)
{
    Camera camera = {0};
    for (int i = 0; i <= frames; i++)
        camera_follow(&camera, (Framing){{30.0 * i / frames, 0}, span}, 1.0 / frames);
    return camera.shown.centre;
}

START_TEST(the_path_is_the_same_at_any_frame_rate)
{
    const Vec2 slow = centre_after_a_second_at(24);
    ASSERT_NEAR(centre_after_a_second_at(240), slow, 1e-9);
    ck_assert(slow.x > 30 - span.x / 2 && slow.x < 30);
}
END_TEST

START_TEST(it_cuts_to_a_distant_subject)
{
    Camera camera = {0};
    camera_follow(&camera, (Framing){{0, 0}, span}, 0.01);
    camera_follow(&camera, (Framing){{500, 0}, span}, 0.01);
    ck_assert_double_eq(camera.shown.centre.x, 500);
}
END_TEST

START_TEST(the_framing_is_centred_upright_and_whole_in_a_narrow_window)
{
    Camera camera = {0};
    camera_follow(&camera, (Framing){{7, 3}, span}, 0);
    const Transform space = camera_space(&camera, (Vec2){800, 600});
    ASSERT_NEAR(transform_to_pixels(space, (Vec2){7, 3}), ((Vec2){400, 300}), 1e-9);
    ASSERT_NEAR(transform_from_pixels(space, (Vec2){800, 0}), ((Vec2){27, 18}), 1e-9);
}
END_TEST

RUN_TESTS("camera", the_path_is_the_same_at_any_frame_rate, it_cuts_to_a_distant_subject,
          the_framing_is_centred_upright_and_whole_in_a_narrow_window)
