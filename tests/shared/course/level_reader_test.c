#include "shared/course/builtin/catalogue.h"
#include "shared/course/level_reader.h"
#include "shared/course/level_writer.h"
#include "shared/sim/game.h"
#include "tests/support/masher.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <stdlib.h>

static uint64_t hash_of_random_play(const Level *level, int ticks)
{
    Masher masher = masher_create(1);
    RunState state;
    game_start(&state, level);
    for (int tick = 0; tick < ticks; tick++)
        game_step(&state, input_alone(masher_next(&masher)), level);
    return game_hash(&state, level);
}

START_TEST(every_built_in_comes_back_from_its_bytes_and_plays_the_same)
{
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        Course *course = catalogue_builtin(entry->name);
        size_t size = 0;
        uint8_t *bytes = level_bytes_write(&course->level, &size);
        Error error;
        Course *copy = level_bytes_read(bytes, size, &error);
        ck_assert_msg(copy, "%s: %s", entry->name, error.text);
        ck_assert(course_hash_equal(copy->hash, course->hash));
        ck_assert_uint_eq(hash_of_random_play(&copy->level, 3000),
                          hash_of_random_play(&course->level, 3000));
        course_release(copy);
        course_release(course);
        free(bytes);
    }
}
END_TEST

START_TEST(damaged_bytes_are_refused_or_are_another_playable_level)
{
    Course *course = catalogue_builtin("regatta");
    size_t size = 0;
    uint8_t *bytes = level_bytes_write(&course->level, &size);
    Random random = {1};
    int accepted = 0;
    for (int trial = 0; trial < 1500; trial++) {
        const uint32_t at = random_below(&random, (uint32_t)size);
        const uint8_t flip = (uint8_t)(1 << random_below(&random, 8));
        bytes[at] ^= flip;
        Error error;
        Course *other = level_bytes_read(bytes, trial % 5 == 0 ? at : size, &error);
        bytes[at] ^= flip;
        if (!other)
            continue;
        accepted++;
        ck_assert(!course_hash_equal(other->hash, course->hash));
        hash_of_random_play(&other->level, 30);
        course_release(other);
    }
    ck_assert(accepted > 0 && accepted < 1200);
    course_release(course);
    free(bytes);
}
END_TEST

static void assert_refused(const uint8_t *bytes, size_t size, const char *why)
{
    Error error;
    ck_assert_ptr_null(level_bytes_read(bytes, size, &error));
    ASSERT_MENTIONS(error.text, why);
}

#define ASSERT_REFUSED(why, ...) \
    assert_refused((const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}), why)

START_TEST(each_refusal_names_its_cause)
{
    ASSERT_REFUSED("newer version", LEVEL_FORMAT + 1, KIT_CRANE, 0, 0);
    ASSERT_REFUSED("newer version", LEVEL_FORMAT, KIT_COUNT, 0, 0);
    ASSERT_REFUSED("newer version", LEVEL_FORMAT, KIT_CRANE, 0, 0, 99, 1, 0);
    ASSERT_REFUSED("cut short", LEVEL_FORMAT, KIT_CRANE, 0, 0, SECTION_SHAPES, 9, 0);
    ASSERT_REFUSED("damaged", LEVEL_FORMAT, KIT_CRANE, 0, 0, SECTION_SHAPES, 0);
    ASSERT_REFUSED("no finish", LEVEL_FORMAT, KIT_CLASSIC, 0, 0);
    ASSERT_REFUSED("wind is 8", LEVEL_FORMAT, KIT_CRANE, 0, 0, SECTION_TUNING, 13, 4, 'w', 'i', 'n',
                   'd', 0, 0, 0, 0, 0, 0, 0x20, 0x40);
    ASSERT_REFUSED("wrong size", LEVEL_FORMAT, KIT_CLASSIC, 0, 0, SECTION_PROPS, 4, PROP_ROCK, 0, 0,
                   0);
    ASSERT_REFUSED("holds nothing", LEVEL_FORMAT, KIT_CLASSIC, 0, 0, SECTION_TIES, 3, 9, 0, 2);
}
END_TEST

RUN_TESTS("level_reader", every_built_in_comes_back_from_its_bytes_and_plays_the_same,
          damaged_bytes_are_refused_or_are_another_playable_level, each_refusal_names_its_cause)
