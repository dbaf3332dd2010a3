#include "shared/base/text.h"
#include "shared/course/level_reader.h"
#include "shared/course/level_writer.h"
#include "shared/course/tiled/tiled.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

#define BOX(class, x, properties) \
    "{'class':'" class "','x':" #x ",'y':0,'width':10,'height':10,'properties':[" properties "]}"
#define SET(name, value) "{'name':'" name "','value':" #value "}"
#define LINE(id, x) "{'id':" #id ",'x':" #x ",'y':7,'polyline':[{'x':0,'y':0},{'x':50,'y':-20}]}"
#define MAP(objects) MAP_WITH("", MAP_LAYER(objects))

START_TEST(the_example_survives_its_bytes_and_damage_to_them)
{
    Error error;
    Course *course = tiled_load(HAWSER_SOURCE_DIR "/docs/examples/moving.tmj", &error);
    ck_assert_msg(course, "%s", error.text);
    ck_assert_uint_eq(course->warnings.count, 0);
    ck_assert_int_eq(course->level.moving.count, 4);
    ck_assert_int_eq(course->level.moving.drive_count, 1);
    size_t size = 0;
    uint8_t *bytes = level_bytes_write(&course->level, &size);
    Course *copy = level_bytes_read(bytes, size, &error);
    ck_assert_msg(copy, "%s", error.text);
    ck_assert(course_hash_equal(copy->hash, course->hash));
    course_release(copy);
    for (size_t bit = 0; bit < 8 * size; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        copy = level_bytes_read(bytes, size, &error);
        ck_assert(!copy || !course_hash_equal(copy->hash, course->hash));
        course_release(copy);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    free(bytes);
    course_release(course);
}
END_TEST

START_TEST(the_hash_follows_the_motion_but_not_the_order_or_where_a_path_lies)
{
    const char *map = MAP(
        LINE(5, 0) "," BOX("solid", 100, SET("path", 5)) "," BOX("hazard", 200, SET("spin", 9)));
    ck_assert(map_hashes_match(map, MAP(BOX("hazard", 200, SET("spin", 9)) "," BOX(
                                        "solid", 100, SET("path", 8)) "," LINE(8, 300))));
    ck_assert(!map_hashes_match(map, MAP(LINE(5, 0) "," BOX("solid", 100, SET("path", 5)) "," BOX(
                                         "hazard", 200, SET("spin", -9)))));
    ck_assert(map_hashes_match(MAP(BOX("solid", 100, SET("path", 0) "," SET("spin", 0))),
                               MAP(BOX("solid", 100, ""))));
}
END_TEST

#define SET_TEXT(name, text) "{'name':'" name "','type':'string','value':'" text "'}"

/* Text is the type that Tiled offers first for a new property. */
START_TEST(a_motion_of_the_wrong_type_is_read_or_warned_of)
{
    ck_assert(map_hashes_match(MAP(BOX("hazard", 200, SET_TEXT("spin", "-90"))),
                               MAP(BOX("hazard", 200, SET("spin", -90)))));
    static const struct {
        const char *map, *warning;
        int parts;
    } cases[] = {
        {MAP(BOX("hazard", 200, SET_TEXT("spin", "fast"))), "\"spin\" is ignored", 0},
        {MAP(BOX("hazard", 200, SET("spin", true))), "\"spin\" is ignored", 0},
        {MAP(BOX("solid", 200, SET_TEXT("path", "rail"))), "\"path\" is ignored", 0},
        {MAP(BOX("hazard", 200, SET("spin", 9) "," SET_TEXT("pivot", "hub"))),
         "\"pivot\" is ignored", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Course *course = map_load(cases[i].map);
        ck_assert_int_eq(course->level.moving.count, cases[i].parts);
        ck_assert_uint_eq(course->warnings.count, 1);
        ck_assert_msg(strstr(course->warnings.items[0].text, cases[i].warning), "%s",
                      course->warnings.items[0].text);
        course_release(course);
    }
}
END_TEST

START_TEST(a_path_takes_no_role_from_its_layer)
{
    Course *course = map_load(MAP_WITH("", "{'type':'objectgroup','name':'solid','objects':[" LINE(
                                               5, 0) "," BOX("", 100, SET("path", 5)) "]}"));
    ck_assert_uint_eq(course->level.geometry.shape_count, 1);
    ck_assert_int_eq(course->level.moving.count, 1);
    course_release(course);
}
END_TEST

static void assert_refused(const char *map, const char *text)
{
    Error error;
    ck_assert_ptr_null(tiled_load(map_file("bad.tmj", map), &error));
    ck_assert_msg(strstr(error.text, text), "%s", error.text);
}

START_TEST(a_motion_that_cannot_be_is_refused)
{
    assert_refused(MAP(BOX("solid", 100, SET("path", 5))), "not in the map");
    assert_refused(MAP("{'id':5,'point':true}," BOX("solid", 100, SET("path", 5))), "polyline");
    assert_refused(MAP(LINE(5, 0) "," BOX("solid", 100, SET("path", 5) "," SET("period", 0))),
                   "period is 0");
    assert_refused(MAP(LINE(5, 0) "," BOX("solid", 100, SET("path", 5) "," SET("period", 0.5))),
                   "33.8 m/s");
    assert_refused(MAP(BOX("solid", 100, SET("spin", 9) "," SET("channel", 1))), "never move");
}
END_TEST

START_TEST(a_part_that_crosses_the_start_is_warned_of)
{
    Course *course = map_load(MAP("{'id':5,'point':true,'x':0,'y':-50}," BOX(
        "hazard", 0, SET("spin", 90) "," SET("pivot", 5))));
    ck_assert_uint_eq(course->warnings.count, 1);
    ck_assert(strstr(course->warnings.items[0].text, "passes through the start"));
    course_release(course);
}
END_TEST

START_TEST(a_course_whose_state_cannot_be_sent_is_refused)
{
    char objects[12000] = "", map[13000];
    for (int i = 0; i < DEVICES_MAX + PROPS_MAX; i++) {
        char object[150];
        text_format(object, sizeof object,
                    "{'class':'%s','x':%d,'width':10,'height':10,'properties':[%s]}",
                    i < DEVICES_MAX ? "door" : "rock", 20 * i, SET("hold", 9));
        text_append(objects, sizeof objects, ",", object);
        text_format(map, sizeof map, MAP("%s"), objects);
        if (i == DEVICES_MAX)
            course_release(map_load(map));
    }
    assert_refused(map, "a run's state could take");
}
END_TEST

RUN_TESTS("moving", the_example_survives_its_bytes_and_damage_to_them,
          the_hash_follows_the_motion_but_not_the_order_or_where_a_path_lies,
          a_motion_of_the_wrong_type_is_read_or_warned_of, a_path_takes_no_role_from_its_layer,
          a_motion_that_cannot_be_is_refused, a_part_that_crosses_the_start_is_warned_of,
          a_course_whose_state_cannot_be_sent_is_refused)
