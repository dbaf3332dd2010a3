#include "shared/course/builtin/catalogue.h"
#include "shared/course/level_reader.h"
#include "shared/course/level_writer.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

#define TEXT(name, value) "{'name':'" name "','value':'" value "'}"
#define BLOCK(width, properties) \
    "{'type':'solid','x':200,'y':0,'width':" #width ",'height':40,'properties':[" properties "]}"
#define BLOCKS(large, small) MAP_LAYER(BLOCK(100, large) "," BLOCK(20, small))

START_TEST(a_look_is_read_and_leaves_the_hash_alone)
{
    Course *plain = map_load(MAP_WITH("", BLOCKS("", "")));
    Course *course =
        map_load(MAP_WITH(TEXT("place", "Fjord") "," TEXT("difficulty", "4"),
                          BLOCKS(TEXT("material", "hull"), TEXT("material", "crate"))));
    const Look *look = &course->look;
    ck_assert(course_hash_equal(plain->hash, course->hash));
    ck_assert_uint_eq(course->warnings.count, plain->warnings.count);
    ck_assert_int_eq(look->place, PLACE_FJORD);
    ck_assert_int_eq(look->difficulty, 4);
    ck_assert_int_eq(look_area_of(look, look->areas[0].bounds)->material, MATERIAL_HULL);
    ck_assert_int_eq(look_area_of(look, look->areas[1].bounds)->material, MATERIAL_CRATE);
    ck_assert_ptr_null(look_area_of(look, course->level.geometry.bounds));
    course_release(plain);
    course_release(course);
}
END_TEST

START_TEST(a_bad_look_is_only_warned_of)
{
    Course *course = map_load(MAP_WITH(TEXT("place", "moon") "," TEXT("difficulty", "6"),
                                       BLOCKS(TEXT("material", "cheese"), "")));
    ck_assert_int_eq(course->look.place, PLACE_HARBOUR);
    ck_assert_int_eq(course->look.difficulty, 0);
    ck_assert_ptr_nonnull(strstr(course->warnings.items[0].text, "harbour, fjord, caves, rig"));
    ck_assert_ptr_nonnull(strstr(course->warnings.items[1].text, "from 1 to 5"));
    ck_assert_ptr_nonnull(strstr(course->warnings.items[2].text, "material \"cheese\""));
    course_release(course);
}
END_TEST

START_TEST(a_built_in_that_came_as_level_bytes_finds_its_look)
{
    Course *builtin = catalogue_builtin("icehouse");
    size_t size = 0;
    uint8_t *bytes = level_bytes_write(&builtin->level, &size);
    Course *course = level_bytes_read(bytes, size, &(Error){0});
    ck_assert_str_eq(catalogue_find(course)->name, "icehouse");
    text_copy(course->name, sizeof course->name, "icehouse");
    ck_assert_int_eq(catalogue_look(course)->place, PLACE_FJORD);
    course->hash.bytes[0]++;
    ck_assert_ptr_null(catalogue_find(course));
    ck_assert_ptr_eq(catalogue_look(course), &course->look);
    free(bytes);
    course_release(course);
    course_release(builtin);
}
END_TEST

RUN_TESTS("look", a_look_is_read_and_leaves_the_hash_alone, a_bad_look_is_only_warned_of,
          a_built_in_that_came_as_level_bytes_finds_its_look)
