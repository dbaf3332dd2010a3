#include "shared/course/builtin/catalogue.h"
#include "shared/course/level_reader.h"
#include "shared/course/tick_cost.h"
#include "shared/course/tiled/tiled.h"
#include "shared/replay/replay.h"
#include "tests/support/heavy_map.h"
#include "tests/support/mention.h"
#include "tests/support/sketch.h"
#include "tests/support/suite.h"

#include <stdlib.h>

START_TEST(every_built_in_course_is_under_a_tenth_of_the_limit)
{
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        Course *course = catalogue_builtin(entry->name);
        Error error;
        ck_assert_msg(tick_cost_check(&course->level, TICK_COST_MAX / 10.0, &error), "%s: %s",
                      entry->name, error.text);
        ck_assert_msg(course->warnings.count == 0, "%s", course->warnings.items[0].text);
        course_release(course);
    }
}
END_TEST

START_TEST(the_sandbox_with_all_its_props_is_under_half_of_the_limit)
{
    Course *course = catalogue_builtin("sandbox");
    ck_assert(tick_cost_check(&course->level, TICK_COST_MAX / 2.0, &(Error){0}));
    course_release(course);
}
END_TEST

START_TEST(a_long_course_is_judged_by_its_busiest_place)
{
    Sketch *sketch = geometry_builder_create();
    for (int x = -15000; x < 15000; x++) {
        sketch_anchor(sketch, (Vec2){x, 10});
        sketch_box(sketch, ROLE_SOLID, (Bounds){{x, -1}, {x + 1, 0}});
    }
    Level level = sketch_finish(sketch, KIT_TENDRIL, (Vec2){0, 1});
    ck_assert(tick_cost_check(&level, TICK_COST_MAX, &(Error){0}));
    level_destroy(&level);
}
END_TEST

static Level pile_of(Role role, int count)
{
    Sketch *sketch = geometry_builder_create();
    for (int i = 0; i < count; i++)
        sketch_box(sketch, role, (Bounds){{50, 0}, {52 + i * 1e-4, 2}});
    return sketch_finish(sketch, KIT_CLASSIC, (Vec2){0, 1});
}

START_TEST(overlapping_solids_or_triggers_are_refused_with_their_place)
{
    for (Role role = ROLE_SOLID; role <= ROLE_HAZARD; role++) {
        Level level = pile_of(role, 12000);
        Error error;
        ck_assert(!tick_cost_check(&level, TICK_COST_MAX, &error));
        ASSERT_MENTIONS(error.text, "near x = 50, y = 0");
        level_destroy(&level);
    }
}
END_TEST

START_TEST(props_multiply_the_cost_of_a_pile)
{
    Level level = pile_of(ROLE_SOLID, 1000);
    ck_assert(tick_cost_check(&level, TICK_COST_MAX, &(Error){0}));
    PropDraft props[PROPS_MAX];
    for (int i = 0; i < PROPS_MAX; i++)
        props[i] = (PropDraft){PROP_ROCK, {2 + 2 * i, 5}, 0.5, i};
    level_furnish(&level, props, PROPS_MAX, NULL, 0);
    ck_assert(!tick_cost_check(&level, TICK_COST_MAX, &(Error){0}));
    level_destroy(&level);
}
END_TEST

START_TEST(the_flag_lifts_the_limit_for_own_files_and_never_for_downloads)
{
    Error error;
    ck_assert_ptr_null(tiled_load(heavy_map_of_anchors("heavy.tmj", 1000), &error));
    ASSERT_MENTIONS(error.text, "--allow-heavy-courses");

    *heavy_courses_option().flag = true;
    Course *course = tiled_load("heavy.tmj", &error);
    ck_assert_ptr_nonnull(course);
    size_t size = 0;
    uint8_t *level = level_bytes_write(&course->level, &size);
    ck_assert_ptr_null(level_bytes_read(level, size, &error));
    ASSERT_MENTIONS(error.text, "too heavy");

    Replay replay = replay_create(course, &(InputTrack){0}, 1, &(Author){0});
    const Bytes bytes = replay_write(&replay);
    replay_destroy(&replay);
    ck_assert(!replay_read(&replay, bytes.data, bytes.size, &error));
    ASSERT_MENTIONS(error.text, "too heavy");
    ck_assert(replay_read_own(&replay, bytes.data, bytes.size, &error));

    *heavy_courses_option().flag = false;
    replay_destroy(&replay);
    free(bytes.data);
    free(level);
    course_release(course);
}
END_TEST

RUN_TESTS("tick cost", every_built_in_course_is_under_a_tenth_of_the_limit,
          the_sandbox_with_all_its_props_is_under_half_of_the_limit,
          a_long_course_is_judged_by_its_busiest_place,
          overlapping_solids_or_triggers_are_refused_with_their_place,
          props_multiply_the_cost_of_a_pile,
          the_flag_lifts_the_limit_for_own_files_and_never_for_downloads)
