#include "shared/base/memory.h"
#include "shared/bot/solver.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/course/daily.h"
#include "shared/course/generator/generator.h"
#include "shared/course/tiled/tiled.h"
#include "shared/platform/clock.h"
#include "tests/support/suite.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { SEEDS = 100 };

static Course *generate(uint32_t seed)
{
    char *map = generator_write_map(seed);
    Error error;
    Course *course = tiled_import("generated", map, strlen(map), &error);
    ck_assert_msg(course, "seed %u: %s", seed, error.text);
    free(map);
    return course;
}

START_TEST(a_seeds_course_never_changes)
{
    static const struct {
        uint32_t seed;
        const char *hash;
    } pinned[] = {
        {0, "15de2485323e3b6b9f572b5bccc02b25"},
        {1, "9551ae38ff7077aa76678181277df428"},
        {3, "8d6bd34a86dfa37029f3b5463cd92f84"},
        {8, "1678ee7cb16efc30fc5a4635f081f187"},
        {20270309, "52ff30273a61db30c49ad5a1dbc0259b"},
        {4294967295, "045f4033954d8dbe7847ddd206cc0e19"},
    };
    char hex[COURSE_HASH_TEXT_SIZE];
    for (size_t i = 0; i < COUNT_OF(pinned); i++) {
        Course *course = generate(pinned[i].seed);
        ck_assert_str_eq(course_hash_text(hex, course->hash), pinned[i].hash);
        course_release(course);
    }

    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, COURSE_HASH_SIZE);
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        char *map = generator_write_map(seed);
        crypto_generichash_update(&state, (const uint8_t *)map, strlen(map));
        free(map);
    }
    CourseHash of_texts;
    crypto_generichash_final(&state, of_texts.bytes, COURSE_HASH_SIZE);
    ck_assert_str_eq(course_hash_text(hex, of_texts), "cd7bc97443de0f80cc99c3bae5e123c8");
}
END_TEST

START_TEST(seeds_give_different_courses_without_warnings)
{
    CourseHash hashes[SEEDS];
    for (uint32_t i = 0; i < SEEDS; i++) {
        Course *course = generate(i + 1);
        ck_assert_msg(course->warnings.count == 0, "%s", course->warnings.items[0].text);
        hashes[i] = course->hash;
        for (uint32_t k = 0; k < i; k++)
            ck_assert(!course_hash_equal(hashes[k], hashes[i]));
        course_release(course);
    }
}
END_TEST

START_TEST(a_course_of_each_kit_has_a_par_of_20_to_60_seconds)
{
    unsigned kits_seen = 0;
    for (uint32_t seed = 1; kits_seen != (1 << KIT_CLASSIC | 1 << KIT_TENDRIL | 1 << KIT_TONGUE);
         seed++) {
        ck_assert_uint_le(seed, SEEDS);
        Course *course = generate(seed);
        if (!(kits_seen >> course->level.kit & 1)) {
            Route route = solver_solve(&course->level, NULL, NULL);
            ck_assert(route.progress.finished);
            ck_assert_uint_ge(route.progress.time_ms, 20000);
            ck_assert_uint_le(route.progress.time_ms, 60000);
            input_track_destroy(&route.track);
        }
        kits_seen |= 1U << course->level.kit;
        course_release(course);
    }
}
END_TEST

START_TEST(a_day_has_its_date_for_a_name_and_a_seed)
{
    char name[NAME_SIZE];
    ck_assert_str_eq(daily_name(name, 1804636800 - 1), "daily-2027-03-09");
    ck_assert_str_eq(daily_name(name, 1804636800), "daily-2027-03-10");
    Course *day = catalogue_builtin("daily-2027-03-09");
    Course *seeded = generate(20270309);
    ck_assert(course_hash_equal(day->hash, seeded->hash));
    course_release(day);
    course_release(seeded);

    ck_assert_str_eq(daily_date_in("daily-2028-02-29"), "2028-02-29");
    const char *const others[] = {"daily-2027-02-29", "daily-2027-3-9",   "daily-9999999999",
                                  "daily-2027/03/09", "daily-0000-00-00", "daily-"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        ck_assert_ptr_null(catalogue_builtin(others[i]));
}
END_TEST

START_TEST(daily_is_the_present_days)
{
    char before[NAME_SIZE], after[NAME_SIZE];
    daily_name(before, clock_unix_time());
    Course *course = catalogue_open("daily", &(Error){0});
    daily_name(after, clock_unix_time());
    ck_assert(strcmp(course->name, before) == 0 || strcmp(course->name, after) == 0);
    course_release(course);
}
END_TEST

RUN_TESTS("generator", a_seeds_course_never_changes, seeds_give_different_courses_without_warnings,
          a_course_of_each_kit_has_a_par_of_20_to_60_seconds,
          a_day_has_its_date_for_a_name_and_a_seed, daily_is_the_present_days)
