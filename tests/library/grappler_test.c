#include "shared/base/memory.h"
#include "shared/sim/tuning.h"
#include "tests/support/suite.h"

#include <hawser/grappler.h>

static HawserGrappler *hooked(void)
{
    HawserGrappler *grappler = hawser_grappler_create();
    ck_assert_int_eq(hawser_grappler_place(grappler, 1, 2, 3, 4), HAWSER_OK);
    ck_assert_int_eq(hawser_grappler_attach(grappler, 9, 8), HAWSER_OK);
    return grappler;
}

static void assert_reads_as(const HawserGrappler *grappler, const Grappler *body, double swept)
{
    /* By position, which pins the enum's numbers. */
    const double expected[] = {body->pos.x,    body->pos.y,       body->vel.x,
                               body->vel.y,    body->attached,    body->anchor.x,
                               body->anchor.y, body->rope_length, swept};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_double_eq(hawser_grappler_read(grappler, (HawserGrapplerReading)i), expected[i]);
}

START_TEST(a_swing_is_the_games_own)
{
    HawserGrappler *grappler = hooked();
    ck_assert_int_eq(hawser_grappler_set_tuning(grappler, "reel_speed", 2), HAWSER_OK);
    GrapplerTuning tuning = tuning_for_kit(KIT_CLASSIC, RULESET_1).grappler;
    tuning.reel_speed = 2;
    Grappler body = {{1, 2}, {3, 4}, {9, 8}, 10, true};
    double swept = 0;
    for (int i = 0; i < 300; i++) {
        swept += grappler_update(&body, &tuning, 0.004, (GrapplerInput){0.5, -1});
        hawser_grappler_step(grappler, 0.004, 0.5, -1);
    }
    ck_assert_double_gt(swept, 1);
    assert_reads_as(grappler, &body, swept);

    grappler_release(&body, &tuning, 0.5);
    hawser_grappler_release(grappler, 0.5);
    assert_reads_as(grappler, &body, 0);
    hawser_grappler_destroy(grappler);
}
END_TEST

START_TEST(a_copy_has_the_same_future_and_a_life_of_its_own)
{
    HawserGrappler *grappler = hooked();
    hawser_grappler_set_tuning(grappler, "gravity", 5);
    HawserGrappler *copy = hawser_grappler_copy(grappler);
    hawser_grappler_step(grappler, 0.01, 1, 0);
    const uint64_t hash = hawser_grappler_hash(grappler);
    ck_assert_uint_ne(hawser_grappler_hash(copy), hash);
    hawser_grappler_destroy(grappler);
    hawser_grappler_step(copy, 0.01, 1, 0);
    ck_assert_uint_eq(hawser_grappler_hash(copy), hash);
    hawser_grappler_destroy(copy);
}
END_TEST

START_TEST(it_has_the_ropes_keys_and_not_the_racers)
{
    const char *const keys[] = {"gravity",  "air_control", "max_air_speed", "min_rope",
                                "max_rope", "reel_speed",  "release_boost", "keep_spin"};
    HawserGrappler *grappler = hooked();
    double value = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        ck_assert_int_eq(hawser_grappler_get_tuning(grappler, keys[i], &value), HAWSER_OK);
    ck_assert_int_eq(hawser_grappler_set_tuning(grappler, "run_speed", 1), HAWSER_UNKNOWN_KEY);
    ck_assert_int_eq(hawser_grappler_set_tuning(grappler, "keep_spin", 0.5), HAWSER_OUT_OF_RANGE);
    ck_assert_int_eq(hawser_grappler_set_tuning(grappler, "min_rope", 15), HAWSER_TUNING_CONFLICT);
    hawser_grappler_get_tuning(grappler, "min_rope", &value);
    ck_assert_double_eq(value, 3);
    hawser_grappler_destroy(grappler);
}
END_TEST

START_TEST(bad_values_are_reported_and_change_nothing)
{
    HawserGrappler *grappler = hooked();
    const uint64_t hash = hawser_grappler_hash(grappler);
    const double bad[] = {NAN, INFINITY, -INFINITY, 2e9, -2e9};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const HawserStatus statuses[] = {
            hawser_grappler_place(grappler, bad[i], 0, 0, 0),
            hawser_grappler_place(grappler, 0, 0, 0, bad[i]),
            hawser_grappler_attach(grappler, 0, bad[i]),
            hawser_grappler_release(grappler, bad[i]),
            hawser_grappler_step(grappler, bad[i], 0, 0),
            hawser_grappler_step(grappler, 0.01, bad[i], 0),
            hawser_grappler_step(grappler, 0.01, 0, bad[i]),
            hawser_grappler_set_tuning(grappler, "gravity", bad[i]),
        };
        for (size_t call = 0; call < COUNT_OF(statuses); call++)
            ck_assert_int_eq(statuses[call], HAWSER_OUT_OF_RANGE);
    }
    ck_assert_int_eq(hawser_grappler_step(grappler, 0, 0, 0), HAWSER_OUT_OF_RANGE);
    ck_assert_int_eq(hawser_grappler_attach(grappler, 1, 16.01), HAWSER_OUT_OF_REACH);
    ck_assert_double_nan(hawser_grappler_read(grappler, (HawserGrapplerReading)15));
    ck_assert_uint_eq(hawser_grappler_hash(grappler), hash);
    hawser_grappler_destroy(grappler);
}
END_TEST

START_TEST(endless_boosts_are_refused_before_they_overflow)
{
    HawserGrappler *grappler = hooked();
    HawserStatus status = HAWSER_OK;
    for (int i = 0; i < 10000 && status == HAWSER_OK; i++) {
        hawser_grappler_attach(grappler, 9, 8);
        status = hawser_grappler_release(grappler, 1);
    }
    ck_assert_int_eq(status, HAWSER_OUT_OF_RANGE);
    ck_assert_double_le(hawser_grappler_read(grappler, HAWSER_GRAPPLER_VY), 1e9);
    hawser_grappler_destroy(grappler);
}
END_TEST

START_TEST(null_is_reported)
{
    HawserGrappler *grappler = hooked();
    double value = 0;
    const HawserStatus statuses[] = {
        hawser_grappler_set_tuning(NULL, "gravity", 1),
        hawser_grappler_set_tuning(grappler, NULL, 1),
        hawser_grappler_get_tuning(NULL, "gravity", &value),
        hawser_grappler_get_tuning(grappler, NULL, &value),
        hawser_grappler_get_tuning(grappler, "gravity", NULL),
        hawser_grappler_place(NULL, 0, 0, 0, 0),
        hawser_grappler_attach(NULL, 0, 0),
        hawser_grappler_release(NULL, 0),
        hawser_grappler_step(NULL, 0.01, 0, 0),
    };
    for (size_t call = 0; call < COUNT_OF(statuses); call++)
        ck_assert_int_eq(statuses[call], HAWSER_NULL_ARGUMENT);
    ck_assert_ptr_null(hawser_grappler_copy(NULL));
    ck_assert_double_nan(hawser_grappler_read(NULL, HAWSER_GRAPPLER_X));
    ck_assert_uint_eq(hawser_grappler_hash(NULL), 0);
    hawser_grappler_destroy(NULL);
    hawser_grappler_destroy(grappler);
}
END_TEST

RUN_TESTS("library grappler", a_swing_is_the_games_own,
          a_copy_has_the_same_future_and_a_life_of_its_own,
          it_has_the_ropes_keys_and_not_the_racers, bad_values_are_reported_and_change_nothing,
          endless_boosts_are_refused_before_they_overflow, null_is_reported)
