#include "shared/base/memory.h"
#include "shared/sim/tuning.h"
#include "tests/support/suite.h"

START_TEST(the_classic_kit_has_the_required_defaults)
{
    static const struct {
        const char *name;
        double value;
    } required[] = {{"run_speed", 12},   {"speed_cap", 32},    {"ground_accel", 80},
                    {"air_control", 20}, {"jump_speed", 14},   {"coyote_time", 0.1},
                    {"hook_range", 14},  {"jump_buffer", 0.1}, {"gravity", 30}};
    const Tuning tuning = tuning_for_kit(KIT_CLASSIC, RULESET_1);
    for (size_t i = 0; i < COUNT_OF(required); i++)
        ck_assert_double_eq(tuning_get(&tuning, tuning_find(GAME_RACE, required[i].name)),
                            required[i].value);
    ck_assert_ptr_null(tuning_find(GAME_RACE, "run"));
}
END_TEST

START_TEST(every_value_has_exactly_one_key)
{
    int keys[sizeof(Tuning) / sizeof(double)] = {0};
    for (const TuningKey *key = tuning_keys; key->name; key++) {
        ck_assert_ptr_eq(tuning_find(key->game, key->name), key);
        keys[key->offset / sizeof(double)]++;
    }
    /* Both games have seats. */
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        ck_assert_int_eq(keys[i], i == offsetof(Tuning, seats) / sizeof(double) ? GAME_COUNT : 1);
}
END_TEST

START_TEST(a_value_outside_its_range_changes_nothing)
{
    Tuning tuning = {0};
    for (const TuningKey *key = tuning_keys; key->name; key++) {
        ck_assert(tuning_set(&tuning, key, key->min));
        ck_assert(tuning_set(&tuning, key, key->max));
        ck_assert(tuning_set(&tuning, key, key->standard));
        ck_assert(!tuning_set(&tuning, key, nextafter(key->min, -INFINITY)));
        ck_assert(!tuning_set(&tuning, key, nextafter(key->max, INFINITY)));
        ck_assert(!tuning_set(&tuning, key, NAN));
        ck_assert(!key->whole || !tuning_set(&tuning, key, key->min + 0.5));
        ck_assert_double_eq(tuning_get(&tuning, key), key->standard);
    }
}
END_TEST

START_TEST(minus_zero_is_stored_as_zero)
{
    Tuning tuning = {0};
    ck_assert(tuning_set(&tuning, tuning_find(GAME_RACE, "gravity"), -0.0));
    ck_assert(!signbit(tuning.grappler.gravity));
}
END_TEST

START_TEST(rope_limits_that_cross_conflict_and_no_kit_does)
{
    for (int kit = 0; kit < KIT_COUNT; kit++) {
        const Tuning preset = tuning_for_kit((Kit)kit, RULESET_1);
        ck_assert_ptr_null(tuning_conflict(&preset));
    }
    Tuning tuning = tuning_for_kit(KIT_CLASSIC, RULESET_1);
    tuning.grappler.min_rope = tuning.grappler.max_rope + 1;
    ck_assert_str_eq(tuning_conflict(&tuning), "min_rope is more than max_rope");
}
END_TEST

RUN_TESTS("tuning", the_classic_kit_has_the_required_defaults, every_value_has_exactly_one_key,
          a_value_outside_its_range_changes_nothing, minus_zero_is_stored_as_zero,
          rope_limits_that_cross_conflict_and_no_kit_does)
