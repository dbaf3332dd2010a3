#include "shared/sim/random.h"
#include "shared/sim/trig.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

START_TEST(sine_and_cosine_agree_with_libm)
{
    Random random = {1};
    for (int i = 0; i < 20000; i++) {
        const double angle = random_between(&random, -4 * PI, 4 * PI);
        const Vec2 exact = {cos(angle), sin(angle)};
        ASSERT_NEAR(trig_direction(angle), exact, 2e-15);
        ASSERT_NEAR(trig_direction_degrees(angle / DEGREE), exact, 4e-15);
    }
}
END_TEST

START_TEST(quarter_turns_are_exact)
{
    Vec2 expected = {1, 0};
    for (int degrees = -720; degrees <= 720; degrees += 90, expected = vec_left(expected))
        ASSERT_NEAR(trig_direction_degrees(degrees), expected, 0);
}
END_TEST

START_TEST(angles_agree_with_libm)
{
    Random random = {2};
    for (int i = 0; i < 20000; i++) {
        const double x = random_between(&random, -1, 1);
        const double y = random_between(&random, -1, 1) * pow(10, i % 13 - 6);
        ck_assert_double_eq_tol(trig_angle((Vec2){x, y}), atan2(y, x), 1e-15);
        ck_assert_double_eq_tol(trig_atan(y), atan(y), 1e-15);
    }
    for (int x = -1; x <= 1; x++)
        for (int y = -1; y <= 1; y++)
            ck_assert_double_eq_tol(trig_angle((Vec2){x, y}), atan2(y, x), 1e-15);
}
END_TEST

RUN_TESTS("trig", sine_and_cosine_agree_with_libm, quarter_turns_are_exact, angles_agree_with_libm)
