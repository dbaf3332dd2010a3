#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/course/level_writer.h"
#include "shared/course/tiled/tiled.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

#include <stdlib.h>

/* Above a floor whose top is y = 0. */
#define OBJECTS(objects) \
    MAP_WITH("", MAP_LAYER("{'type':'solid','width':800,'height':20}," objects))
#define ROCK "{'type':'rock','ellipse':true,'x':190,'y':-20,'width':20,'height':20}"
#define BALLOON "{'type':'balloon','point':true,'x':200,'y':-60}"
#define BALL "{'type':'ball','x':300,'y':-40}"
#define LIFT "{'type':'tie','x':200,'y':-10,'polyline':[{},{'y':-50}]}"
#define LEASH(length)                                                                        \
    "{'id':9,'type':'tie','x':300,'polyline':[{},{'y':-40}],'properties':[{'name':'length'," \
    "'value':" length "}]}"

static Course *load(const char *json)
{
    Error error;
    Course *course = tiled_load(map_file("pier.tmj", json), &error);
    ck_assert_msg(course, "%s", error.text);
    return course;
}

static CourseHash hash_of(const char *json)
{
    Course *course = load(json);
    const CourseHash hash = course->hash;
    course_release(course);
    return hash;
}

static void assert_refused(const char *json, const char *cause)
{
    Error error;
    ck_assert_msg(!tiled_load(map_file("pier.tmj", json), &error), "took %s", json);
    ASSERT_MENTIONS(error.text, cause);
}

START_TEST(ties_join_what_their_ends_touch)
{
    Course *course = load(OBJECTS(LEASH("7") "," BALL "," LIFT "," BALLOON "," ROCK));
    const PropLayout *layout = &course->level.layout;
    ck_assert(layout->prop_count == 3 && layout->tie_count == 2);
    ck_assert_int_eq(layout->props[0].kind, PROP_ROCK);
    ASSERT_NEAR(layout->props[0].pos, ((Vec2){20, 1}), 0);
    ck_assert_double_eq(layout->props[0].radius, 1);
    ck_assert_double_eq(layout->props[2].radius, 0.5);

    const Tie *lift = &layout->ties[0];
    ck_assert(lift->from == 0 && lift->to == 1);
    ck_assert_double_eq_tol(lift->length, 5 + TIE_MARGIN, 1e-4);
    const Tie *leash = &layout->ties[1];
    ck_assert(leash->from == 2 && leash->to == NO_PROP);
    ck_assert(leash->x == 30 && leash->y == 0 && leash->length == 7);
    course_release(course);
}
END_TEST

START_TEST(a_prop_set_on_the_floor_is_lifted_clear)
{
    Course *course = load(OBJECTS("{'type':'ball','x':300,'y':0}"));
    ASSERT_NEAR(course->level.layout.props[0].pos, ((Vec2){30, 0.5}), 1e-4);
    course_release(course);
}
END_TEST

START_TEST(the_hash_covers_the_layout_but_not_how_it_was_drawn)
{
    const CourseHash hash = hash_of(OBJECTS(ROCK "," BALLOON "," BALL "," LIFT "," LEASH("7")));
    const char *redrawn =
        OBJECTS(LEASH("7.000001") ",{'type':'ball','x':300.00001,'y':-40},"
                                  "{'type':'tie','x':203,'y':-58,'polyline':[{},{'y':45}]}," BALLOON
                                  "," ROCK);
    ck_assert(course_hash_equal(hash, hash_of(redrawn)));
    const char *longer = OBJECTS(ROCK "," BALLOON "," BALL "," LIFT "," LEASH("8"));
    ck_assert(!course_hash_equal(hash, hash_of(longer)));
}
END_TEST

START_TEST(the_sections_follow_their_description)
{
    Course *course = load(OBJECTS(BALL "," LEASH("7")));
    const char expected[] = "\x03\x0b\x02\x80\x80\x02\x80\x80\xf0\x01\x80\x80\x20"
                            "\x04\x0a\x80\x80\x1c\x00\x00\x80\x80\xf0\x01\x00";
    size_t size = 0;
    uint8_t *bytes = level_bytes_write(&course->level, &size);
    ck_assert_mem_eq(bytes + size - (sizeof expected - 1), expected, sizeof expected - 1);
    free(bytes);
    course_release(course);
}
END_TEST

START_TEST(a_layout_that_cannot_be_honoured_is_refused_by_name)
{
    const char *const cases[][2] = {
        {OBJECTS("{'id':4,'type':'rock','x':50,'y':5}"), "object 4 (rock): it is inside a solid"},
        {OBJECTS("{'type':'solid','y':-19,'width':99,'height':9},{'type':'rock','x':50,'y':-5}"),
         "wedged"},
        {OBJECTS("{'type':'ball','y':-50,'width':2,'height':2}"), "make it 0.5 to 8"},
        {OBJECTS("{'type':'ball','polygon':[{},{'x':9},{'y':9}]}"), "a prop is a circle"},
        {OBJECTS("{'type':'tie'}"), "two points"},
        {OBJECTS(LEASH("7")), "object 9 (tie): neither end touches a prop"},
        {OBJECTS(ROCK "," LIFT), "one end touches nothing"},
        {OBJECTS(ROCK ",{'type':'tie','x':200,'y':-9,'polyline':[{},{'x':3}]}"), "the same prop"},
        {OBJECTS(BALL "," LEASH("3")), "spans 4.00 tiles"},
        {OBJECTS(BALL "," LEASH("-1")), "spans 4.00 tiles"},
        {OBJECTS(BALL "," LEASH("1e30")), "longer than 200"},
        {OBJECTS(BALL "," LEASH("'long'")), "not a number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}
END_TEST

static const char *map_repeating(const char *object, int count)
{
    static char map[4096];
    char objects[2048] = BALL;
    for (int i = 0; i < count; i++)
        text_append(objects, sizeof objects, ",", object);
    text_format(map, sizeof map, OBJECTS("%s"), objects);
    return map;
}

START_TEST(sixteen_props_or_ties_are_the_limit)
{
    course_release(load(map_repeating(BALLOON, PROPS_MAX - 1)));
    assert_refused(map_repeating(BALLOON, PROPS_MAX), "at most 16 props");
    course_release(load(map_repeating(LEASH("7"), TIES_MAX)));
    assert_refused(map_repeating(LEASH("7"), TIES_MAX + 1), "at most 16 ties");
}
END_TEST

RUN_TESTS("layout", ties_join_what_their_ends_touch, a_prop_set_on_the_floor_is_lifted_clear,
          the_hash_covers_the_layout_but_not_how_it_was_drawn,
          the_sections_follow_their_description,
          a_layout_that_cannot_be_honoured_is_refused_by_name, sixteen_props_or_ties_are_the_limit)
