#include "shared/course/level_reader.h"
#include "shared/course/level_writer.h"
#include "shared/course/tiled/tiled.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

#define BOX(label, x, properties)                                                                  \
    "{'id':" #x "," label ",'x':" #x ",'y':0,'width':10,'height':10,'properties':[" properties "]" \
    "}"
#define PLATE(x, properties) BOX("'class':'plate'", x, properties)
#define DOOR(x, properties) BOX("'class':'door'", x, properties)
#define SET(name, value) "{'name':'" name "','value':" value "}"
#define ON(channel) SET("channel", channel)
#define THING(class, x, properties) BOX("'class':'" class "'", x, properties)
#define EXAMPLE(name) HAWSER_SOURCE_DIR "/docs/examples/" name ".tmj"
#define MAP(objects) MAP_WITH("", MAP_LAYER(objects))

static Course *load_example(const char *path)
{
    Error error;
    Course *course = tiled_load(path, &error);
    ck_assert_msg(course, "%s", error.text);
    return course;
}

START_TEST(the_example_has_its_channels_and_parameters)
{
    Course *course = load_example(EXAMPLE("doors"));
    const Device *devices = course->level.devices.items;
    ck_assert_uint_eq(course->warnings.count, 0);
    ck_assert_int_eq(course->level.devices.count, 6);
    for (int i = 0; i < 6; i++) {
        ck_assert_int_eq(devices[i].kind, i < 3 ? DEVICE_PLATE : DEVICE_DOOR);
        ck_assert_int_eq(device_letter(&devices[i]), 'A' + i % 3);
    }
    ck_assert_double_eq(devices[1].parameters[PARAMETER_WEIGHT], 4);
    ck_assert_int_eq(device_hold_ticks(&devices[3]), 150);
    ck_assert_double_eq(devices[5].parameters[PARAMETER_INVERTED], 1);
    course_release(course);
}
END_TEST

START_TEST(the_hash_follows_the_wiring_but_not_names_or_order)
{
    const char *map = MAP(PLATE(100, ON("1")) "," PLATE(200, ON("2")) "," DOOR(300, ON("1")));
    ck_assert(map_hashes_match(
        map, MAP(DOOR(300, ON("'z'")) "," PLATE(200, ON("'a'")) "," PLATE(100, ON("'z'")))));
    ck_assert(!map_hashes_match(
        map, MAP(PLATE(100, ON("1")) "," PLATE(200, ON("2")) "," DOOR(300, ON("2")))));
    ck_assert(!map_hashes_match(MAP(DOOR(300, "")), MAP(DOOR(300, SET("hold", "1")))));
}
END_TEST

START_TEST(the_hash_follows_what_properties_mean)
{
    ck_assert(map_hashes_match(MAP(THING("spring", 100, "")),
                               MAP(THING("spring", 100, SET("direction", "-270")))));
    ck_assert(map_hashes_match(MAP(THING("wind", 100, "")),
                               MAP(THING("wind", 100, SET("direction", "0")))));
    ck_assert(!map_hashes_match(MAP(THING("portal", 100, "")),
                                MAP(THING("portal", 100, SET("direction", "0")))));
    ck_assert(!map_hashes_match(MAP(THING("zone", 100, SET("gravity", "5"))),
                                MAP(THING("zone", 100, SET("gravity", "6")))));
}
END_TEST

START_TEST(a_name_makes_no_device)
{
    ck_assert(map_hashes_match(MAP(BOX("'name':'door'", 100, "")), MAP("")));
    ck_assert(map_hashes_match(MAP_WITH("", "{'type':'objectgroup','name':'solid','objects':[" BOX(
                                                "'name':'door'", 100, "") "]}"),
                               MAP(BOX("'class':'solid'", 100, ""))));
}
END_TEST

static void assert_warns(const char *map, const char *text)
{
    Course *course = map_load(map);
    ck_assert_uint_eq(course->warnings.count, 1);
    ck_assert_msg(strstr(course->warnings.items[0].text, text), "%s",
                  course->warnings.items[0].text);
    course_release(course);
}

START_TEST(slips_are_warned_of)
{
    assert_warns(MAP(DOOR(100, ON("'red'"))),
                 "object 100 (door): no plate or switch has its channel, \"red\"");
    assert_warns(MAP(THING("portal", 100, "")), "object 100 (portal): no other portal");
    assert_warns(MAP(THING("switch", 100, ON("1"))), "no door has its channel");
    assert_warns(MAP(THING("spring", 100, SET("speed", "40"))), "raise the map's speed_cap");
    assert_warns(MAP(THING("zone", 100, "")), "it changes nothing");
    assert_warns(MAP(PLATE(100, "")), "no door has its channel");
    assert_warns(MAP(PLATE(100, SET("weight", "2")) "," DOOR(200, "")), "together weigh 1");
    assert_warns(MAP(PLATE(100, SET("hold", "2")) "," DOOR(200, "")), "does nothing on a plate");
    assert_warns(MAP(BOX("'name':'door'", 100, ON("1"))), "a name is not enough");
}
END_TEST

static void assert_refused(const char *map, const char *text)
{
    Error error;
    ck_assert_ptr_null(tiled_load(map_file("./bad.tmj", map), &error));
    ck_assert_msg(strstr(error.text, text), "%s", error.text);
}

START_TEST(bad_devices_are_refused)
{
    assert_refused(MAP(DOOR(100, SET("hold", "-1"))), "object 100 (door): hold is -1");
    assert_refused(MAP(DOOR(100, ON("true"))), "a string or an int");
    assert_refused(MAP("{'class':'door','point':true,'x':5,'y':5}"), "cannot be a point");
    assert_refused(MAP(THING("zone", 100, SET("seats", "2"))), "a zone cannot set \"seats\"");
    assert_refused(MAP(THING("zone", 100, SET("gravity", "-1"))), "gravity is -1");
    assert_refused(MAP(THING("wind", 100, SET("direction", "400"))), "direction is 400");
#define TWICE(text) text "," text
#define TINY "{'class':'door','width':9,'height':9}"
    assert_refused(MAP(TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(TINY)))))) "," TINY), "at most 64");
}
END_TEST

/* The devices are the last section. */
static void check_bytes(Course *course)
{
    ck_assert_uint_eq(course->warnings.count, 0);
    size_t size = 0;
    uint8_t *bytes = level_bytes_write(&course->level, &size);
    Error error;
    Course *copy = level_bytes_read(bytes, size, &error);
    ck_assert_msg(copy, "%s", error.text);
    ck_assert(course_hash_equal(copy->hash, course->hash));
    course_release(copy);
    for (size_t at = size / 2; at < size; at++)
        for (int bit = 0; bit < 8; bit++) {
            bytes[at] ^= (uint8_t)(1 << bit);
            copy = level_bytes_read(bytes, size, &error);
            ck_assert(!copy || course_hash_equal(copy->hash, course_hash_of(bytes, size)));
            course_release(copy);
            bytes[at] ^= (uint8_t)(1 << bit);
        }
    ck_assert_ptr_null(level_bytes_read(bytes, size - 1, &error));
    free(bytes);
    course_release(course);
}

START_TEST(its_bytes_come_back_and_damaged_ones_are_refused_or_are_another_level)
{
    check_bytes(load_example(EXAMPLE("doors")));
    check_bytes(load_example(EXAMPLE("devices")));
}
END_TEST

START_TEST(a_level_with_a_channel_for_every_device_comes_back)
{
    char springs[DEVICES_MAX * 160] = "", map[sizeof springs + 512];
    for (int i = 0; i < DEVICES_MAX; i++) {
        char spring[160];
        text_format(spring, sizeof spring,
                    "{'class':'spring','x':%d,'width':9,'height':9,'properties':[" ON("%d") "]}",
                    10 * i, i);
        text_append(springs, sizeof springs, ",", spring);
    }
    text_format(map, sizeof map, MAP("%s"), springs);
    Course *course = map_load(map);
    size_t size = 0;
    uint8_t *bytes = level_bytes_write(&course->level, &size);
    Error error;
    Course *copy = level_bytes_read(bytes, size, &error);
    ck_assert_msg(copy, "%s", error.text);
    ck_assert_uint_eq(copy->level.devices.items[DEVICES_MAX - 1].channel, DEVICES_MAX - 1);
    course_release(copy);
    course_release(course);
    free(bytes);
}
END_TEST

RUN_TESTS("devices in maps", the_example_has_its_channels_and_parameters,
          the_hash_follows_the_wiring_but_not_names_or_order, the_hash_follows_what_properties_mean,
          a_name_makes_no_device, slips_are_warned_of, bad_devices_are_refused,
          its_bytes_come_back_and_damaged_ones_are_refused_or_are_another_level,
          a_level_with_a_channel_for_every_device_comes_back)
