#include "shared/course/level_reader.h"
#include "shared/course/level_writer.h"
#include "shared/course/tiled/tiled.h"
#include "shared/replay/replay.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define MAP_WITH_RULESET(value) MAP_WITH("{'name':'ruleset','value':" value "}", MAP_LAYER(""))
#define MAP_PLAIN MAP_WITH("", MAP_LAYER(""))

static void assert_says_to_upgrade(const Error *error)
{
    ck_assert_int_eq(error->code, ERROR_UNSUPPORTED);
    ck_assert_msg(strstr(error->text, "ruleset 99") && strstr(error->text, "upgrade Hawser"), "%s",
                  error->text);
}

/* The fixture is what "hawser-cli tuning" printed for each kit in the first release. */
START_TEST(the_presets_of_ruleset_1_never_change)
{
    json_t *kits = json_load_file(HAWSER_SOURCE_DIR "/tests/fixtures/ruleset-1.json", 0, NULL);
    for (Kit kit = KIT_CLASSIC; kit <= KIT_TONGUE; kit++) {
        const Tuning preset = tuning_for_kit(kit, RULESET_1);
        json_t *values = json_object_get(kits, kit_name(kit));
        ck_assert_uint_gt(json_object_size(values), 0);
        for (void *at = json_object_iter(values); at; at = json_object_iter_next(values, at)) {
            const char *name = json_object_iter_key(at);
            const TuningKey *key = tuning_find(kit_game(kit), name);
            ck_assert_msg(key && tuning_get(&preset, key) ==
                                     json_number_value(json_object_iter_value(at)),
                          "%s of %s has changed", name, kit_name(kit));
        }
    }
    json_decref(kits);
}
END_TEST

START_TEST(a_map_that_names_no_ruleset_has_ruleset_1)
{
    ck_assert(map_hashes_match(MAP_PLAIN, MAP_WITH_RULESET("1")));
    ck_assert(map_hashes_match(MAP_PLAIN, MAP_WITH_RULESET("'1'")));
    Course *course = map_load(MAP_PLAIN);
    ck_assert_int_eq(course->level.ruleset, RULESET_1);
    course_release(course);
}
END_TEST

START_TEST(a_note_that_is_called_ruleset_is_only_warned_of)
{
    Course *course = map_load(MAP_WITH_RULESET("'no shortcuts'"));
    ck_assert_int_eq(course->level.ruleset, RULESET_1);
    ck_assert_ptr_nonnull(strstr(course->warnings.items[0].text, "\"ruleset\" is ignored"));
    course_release(course);
}
END_TEST

START_TEST(a_map_of_a_later_ruleset_says_to_upgrade)
{
    Error error;
    ck_assert_ptr_null(tiled_load(map_file("later.tmj", MAP_WITH_RULESET("99")), &error));
    assert_says_to_upgrade(&error);
}
END_TEST

/* A crane level with a tuning key that only a later Hawser would know. */
START_TEST(level_bytes_of_a_later_ruleset_say_to_upgrade)
{
    const uint8_t bytes[] = {
        LEVEL_FORMAT,    KIT_CRANE, 0, 0, SECTION_TUNING, 10, 1, 'x', 0, 0, 0, 0, 0, 0, 0, 0,
        SECTION_RULESET, 1,         99};
    Error error;
    ck_assert_ptr_null(level_bytes_read(bytes, sizeof bytes, &error));
    assert_says_to_upgrade(&error);
}
END_TEST

START_TEST(ruleset_1_is_spelled_only_by_leaving_its_section_out)
{
    for (uint8_t ruleset = 0; ruleset <= 1; ruleset++) {
        const uint8_t bytes[] = {LEVEL_FORMAT, KIT_CRANE, 0, 0, SECTION_RULESET, 1, ruleset};
        Error error;
        Course *course = level_bytes_read(bytes, 4, &error);
        ck_assert(course && course->level.ruleset == RULESET_1);
        course_release(course);
        ck_assert_ptr_null(level_bytes_read(bytes, sizeof bytes, &error));
        ck_assert_int_eq(error.code, ERROR_INVALID);
    }
}
END_TEST

START_TEST(a_replay_must_claim_the_ruleset_of_its_level)
{
    Course *course = map_load(MAP_DASH);
    Replay replay = replay_create(course, &(InputTrack){0}, 10, &(Author){0});
    RunState end;
    Error error;
    ck_assert(replay.physics == RULESET_1 && replay_verify(&replay, &end, &error));
    replay.physics = 99;
    ck_assert(!replay_verify(&replay, &end, &error));
    assert_says_to_upgrade(&error);
    replay.physics = 0;
    ck_assert(!replay_verify(&replay, &end, &error));
    ck_assert_int_eq(error.code, ERROR_INVALID);
    replay_destroy(&replay);
    course_release(course);
}
END_TEST

RUN_TESTS("ruleset", the_presets_of_ruleset_1_never_change,
          a_map_that_names_no_ruleset_has_ruleset_1,
          a_note_that_is_called_ruleset_is_only_warned_of, a_map_of_a_later_ruleset_says_to_upgrade,
          level_bytes_of_a_later_ruleset_say_to_upgrade,
          ruleset_1_is_spelled_only_by_leaving_its_section_out,
          a_replay_must_claim_the_ruleset_of_its_level)
