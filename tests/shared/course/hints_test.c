#include "shared/course/tiled/tiled.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <string.h>

#define HINT(box, text)                                                                            \
    ",{\"id\":7,\"class\":\"hint\"," box ",\"properties\":[{\"name\":\"text\",\"value\":" text "}" \
    "]"                                                                                            \
    "}"
#define WIDE "\"x\":0,\"y\":0,\"width\":100,\"height\":40"
#define NARROW "\"x\":20,\"y\":0,\"width\":10,\"height\":40"

/* Tiles are 10 pixels wide. */
static Course *import(const char *objects, Error *error)
{
    char map[2048];
    const int size = snprintf(
        map, sizeof map,
        "{\"tilewidth\":10,\"tileheight\":10,\"layers\":[{\"type\":\"objectgroup\",\"objects\":["
        "{\"class\":\"start\",\"x\":0,\"y\":0},{\"class\":\"finish\",\"x\":200,\"y\":0}%s]}]}",
        objects);
    return tiled_import("map", map, (size_t)size, error);
}

START_TEST(the_smallest_hint_around_a_point_shows_and_none_changes_the_hash)
{
    Error error;
    Course *bare = import("", &error);
    Course *course = import(HINT(NARROW, "\"inner\"") HINT(WIDE, "\"outer\""), &error);
    ck_assert_msg(bare && course, "%s", error.text);
    ck_assert(course_hash_equal(bare->hash, course->hash));
    ck_assert_str_eq(hints_at(&course->hints, (Vec2){2.5, -2}), "inner");
    ck_assert_str_eq(hints_at(&course->hints, (Vec2){5, -2}), "outer");
    ck_assert_str_eq(hints_at(&course->hints, (Vec2){5, 2}), "");
    course_release(bare);
    course_release(course);
}
END_TEST

START_TEST(a_hint_becomes_one_plain_line)
{
    Error error;
    Course *course = import(HINT(WIDE, "\" 100%s\\r\\n\\tcafé\\u001b \""), &error);
    ck_assert_msg(course, "%s", error.text);
    ck_assert_str_eq(course->hints.placed[0].text, "100%s café?");
    course_release(course);
}
END_TEST

static void assert_refused(const char *object, const char *reason)
{
    Error error;
    ck_assert_ptr_null(import(object, &error));
    ck_assert_msg(strstr(error.text, "object 7") && strstr(error.text, reason), "%s", error.text);
}

START_TEST(a_hint_that_could_never_show_is_refused_by_name)
{
    assert_refused(HINT(WIDE, "3"), "string property \"text\"");
    assert_refused(HINT(WIDE, "\" \""), "blank");
    assert_refused(HINT("\"x\":0,\"y\":0,\"point\":true", "\"here\""), "rectangle");
}
END_TEST

START_TEST(length_and_count_are_bounded)
{
    Error error;
    Hints hints = {0};
    char text[HINT_TEXT_SIZE + 1] = "";
    memset(text, 'x', HINT_TEXT_SIZE);
    text[9] = ' ';
    ck_assert(!hints_place(&hints, (Bounds){0}, text, &error));
    for (int i = 0; i < HINTS_MAX; i++)
        ck_assert(hints_place(&hints, (Bounds){0}, text + 1, &error));
    ck_assert_str_eq(hints.placed[0].text, text + 1);
    ck_assert(!hints_place(&hints, (Bounds){0}, "one more", &error));
}
END_TEST

RUN_TESTS("hints", the_smallest_hint_around_a_point_shows_and_none_changes_the_hash,
          a_hint_becomes_one_plain_line, a_hint_that_could_never_show_is_refused_by_name,
          length_and_count_are_bounded)
