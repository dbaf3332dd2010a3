#include "shared/sim/input.h"
#include "tests/support/suite.h"

START_TEST(axes_survive_a_round_trip_and_are_clamped)
{
    for (int axis = -AXIS_MAX; axis <= AXIS_MAX; axis++)
        ck_assert_int_eq(axis_from(axis_value((int8_t)axis)), axis);
    ck_assert_int_eq(axis_from(-1e300), -AXIS_MAX);
    ck_assert_int_eq(axis_from(0.5), 64);
    ck_assert_int_eq(axis_from(-0.5), -64);
}
END_TEST

START_TEST(aim_survives_a_round_trip_in_any_turn)
{
    for (int aim = 0; aim < AIM_STEPS; aim++) {
        const Input input = {.buttons = BUTTON_AIM, .aim = (uint16_t)aim};
        for (int turn = -2; turn <= 2; turn++) {
            Input again = {0};
            input_aim_at(&again, input_aim_degrees(input) + 360 * turn - 0.1);
            ck_assert(input_equal(again, input));
        }
    }
}
END_TEST

START_TEST(aiming_alone_is_neutral)
{
    ck_assert(input_is_neutral((Input){.buttons = BUTTON_AIM, .aim = 5}));
    ck_assert(!input_is_neutral((Input){.buttons = BUTTON_JUMP}));
    ck_assert(!input_is_neutral((Input){.reel = 1}));
}
END_TEST

RUN_TESTS("input", axes_survive_a_round_trip_and_are_clamped, aim_survives_a_round_trip_in_any_turn,
          aiming_alone_is_neutral)
