#include "shared/base/memory.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/course/level_writer.h"
#include "shared/course/tiled/tiled.h"
#include "shared/sim/game.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <stdlib.h>

#define OBJECTS(objects) MAP_WITH("", MAP_LAYER(objects))
#define PROPERTIES(properties) MAP_WITH(properties, MAP_LAYER(""))
#define BOX "'x':200,'y':0,'width':40,'height':20"

static const Shape *first_of(const Course *course, Role role)
{
    const Geometry *geometry = &course->level.geometry;
    for (uint32_t i = 0; i < geometry->shape_count; i++)
        if (geometry->shapes[i].role == role)
            return &geometry->shapes[i];
    ck_abort_msg("no shape has role %d", role);
    abort();
}

static void assert_shape(const char *json, Role role, uint32_t corners, Bounds bounds)
{
    Course *course = map_load(json);
    const Shape *shape = first_of(course, role);
    ck_assert_uint_eq(shape->corner_count, corners);
    ck_assert_double_lt(vec_distance(shape->bounds.min, bounds.min), 1e-4);
    ck_assert_double_lt(vec_distance(shape->bounds.max, bounds.max), 1e-4);
    course_release(course);
}

START_TEST(a_unit_is_a_tile_width_and_y_is_flipped)
{
    assert_shape(OBJECTS("{'type':'solid'," BOX "}"), ROLE_SOLID, 4, (Bounds){{20, -2}, {24, 0}});
}
END_TEST

START_TEST(a_shape_turns_clockwise_about_its_position)
{
    assert_shape(OBJECTS("{'type':'solid','rotation':90," BOX "}"), ROLE_SOLID, 4,
                 (Bounds){{18, -4}, {20, 0}});
    assert_shape(OBJECTS("{'type':'slick','rotation':30," BOX "}"), ROLE_SLICK, 4,
                 (Bounds){{19, -2 - sqrt(3)}, {20 + 2 * sqrt(3), 0}});
    assert_shape(OBJECTS("{'type':'solid','x':200,'y':0,'rotation':-90,"
                         "'polygon':[{'x':0,'y':0},{'x':30,'y':0},{'x':0,'y':10}]}"),
                 ROLE_SOLID, 3, (Bounds){{20, 0}, {21, 3}});
}
END_TEST

START_TEST(an_anchor_is_a_point_and_a_point_trigger_is_an_octagon)
{
    assert_shape(OBJECTS("{'type':'anchor','ellipse':true," BOX "}"), ROLE_ANCHOR, 1,
                 (Bounds){{22, -1}, {22, -1}});
    assert_shape(OBJECTS("{'type':'hazard','point':true,'x':200,'y':0}"), ROLE_HAZARD, 8,
                 (Bounds){{18.5, -1.5}, {21.5, 1.5}});
}
END_TEST

START_TEST(groups_hand_down_their_role_and_offset)
{
    assert_shape(MAP_WITH("", "{'type':'group','name':'Hazard','offsetx':10,'layers':[{'type':"
                              "'objectgroup','offsetx':10,'offsety':-50,'objects':[{" BOX "}]}]}"),
                 ROLE_HAZARD, 4, (Bounds){{22, 3}, {26, 5}});
}
END_TEST

START_TEST(a_role_comes_from_class_then_name_then_layer)
{
    const char *slick = OBJECTS("{'class':'slick'," BOX "}");
    ck_assert(map_hashes_match(slick, OBJECTS("{'type':'SLICK','name':'hazard'," BOX "}")));
    ck_assert(
        map_hashes_match(slick, MAP_WITH("", "{'name':'solid','objects':[{'type':'ice','name':"
                                             "'Slick'," BOX "}]}")));
    ck_assert(map_hashes_match(
        slick, MAP_WITH("", "{'class':'slick','name':'solid','objects':[{" BOX "}]}")));
}
END_TEST

START_TEST(checkpoints_follow_their_order_and_equal_orders_merge)
{
    Course *course = map_load(
        OBJECTS("{'type':'checkpoint','x':200,'properties':[{'name':'order','value':'10'}]},"
                "{'type':'checkpoint','x':400,'properties':[{'name':'order','value':9}]},"
                "{'type':'checkpoint','x':600,'properties':{'order':9}}"));
    const Geometry *geometry = &course->level.geometry;
    ck_assert_uint_eq(geometry->checkpoint_count, 2);
    ck_assert_double_eq(bounds_centre(geometry->gates[0]).x, 50);
    ck_assert_double_eq(bounds_centre(geometry->gates[1]).x, 20);
    ck_assert_uint_eq(first_of(course, ROLE_FINISH)->gate, 2);
    course_release(course);
}
END_TEST

START_TEST(properties_set_the_title_kit_and_tuning)
{
    Course *course = map_load("\xef\xbb\xbf" PROPERTIES(
        "{'name':'title','value':'The Pier'},{'name':'kit','value':'Classic'},"
        "{'name':'gravity','value':'9.5'},{'name':'keep_spin','value':false}"));
    ck_assert_str_eq(course->name, "pier.v2");
    ck_assert_str_eq(course->title, "The Pier");
    ck_assert_double_eq(course->level.tuning.grappler.gravity, 9.5);
    ck_assert_double_eq(course->level.tuning.grappler.keep_spin, 0);
    course_release(course);
}
END_TEST

START_TEST(the_hash_covers_play_and_nothing_cosmetic)
{
    const char *plain = OBJECTS("{'type':'solid'," BOX "},{'type':'anchor','x':50}");
    ck_assert(map_hashes_match(
        plain,
        MAP_WITH("{'name':'title','value':'New'},{'name':'gravity','value':30}",
                 "{'type':'tilelayer','name':'art','data':[1]}," MAP_LAYER(
                     "{'type':'anchor','x':50.0000001},{'name':'tree','gid':4},"
                     "{'type':'solid','x':240,'y':20,'width':40,'height':20,'rotation':180}"))));
    ck_assert(
        !map_hashes_match(plain, OBJECTS("{'type':'slick'," BOX "},{'type':'anchor','x':50}")));
    ck_assert(
        !map_hashes_match(plain, OBJECTS("{'type':'solid'," BOX "},{'type':'anchor','x':50.01}")));
    ck_assert(!map_hashes_match(PROPERTIES(""), PROPERTIES("{'name':'gravity','value':30.001}")));
}
END_TEST

/* Spelled by hand from level_writer.h. At 10 pixels a tile, 0.000152587890625 is one grid step. */
START_TEST(canonical_bytes_follow_their_description)
{
    Course *course =
        map_load(MAP_OF("{'name':'run_speed','value':2},{'name':'coyote_time','value':1}",
                        MAP_LAYER("{'type':'start','y':0.000152587890625},{'type':'anchor','x':10},"
                                  "{'type':'finish','x':10,'width':10}")));
    const char expected[] = "\x01\x00\x00\x01"
                            "\x01\x26"
                            "\x0b"
                            "coyote_time\0\0\0\0\0\0\xf0\x3f"
                            "\x09"
                            "run_speed\0\0\0\0\0\0\0\x40"
                            "\x02\x10"
                            "\x03\x00\x01\x80\x80\x08\x00"
                            "\x05\x00\x02\x00\x00\x80\x80\x08\x00";
    size_t size = 0;
    uint8_t *bytes = level_bytes_write(&course->level, &size);
    ck_assert_uint_eq(size, sizeof expected - 1);
    ck_assert_mem_eq(bytes, expected, size);
    char hash[COURSE_HASH_TEXT_SIZE];
    ck_assert_str_eq(course_hash_text(hash, course->hash),
                     "1e5f863929c5f7fdc929013c70bd21f9"); /* b2sum -l 128 */
    free(bytes);
    course_release(course);
}
END_TEST

START_TEST(a_start_on_the_floor_in_a_corner_is_pushed_clear)
{
    Course *course = map_load(OBJECTS("{'type':'solid','x':-50,'y':-100,'width':99,'height':9},"
                                      "{'type':'solid','x':-12,'y':-150,'width':10,'height':50}"));
    RunState state;
    game_start(&state, &course->level);
    ck_assert_double_eq(state.race.racers[0].body.pos.y, 10);
    game_step(&state, (RunInput){0}, &course->level);
    ck_assert_double_lt(vec_distance(state.race.racers[0].body.pos, (Vec2){0.3, 10.5}), 1e-4);
    course_release(course);
}
END_TEST

START_TEST(what_cannot_be_honoured_is_refused_by_name)
{
    const char *const cases[][2] = {
        {"<?xml version='1.0'?>", "line 1 is not XML"},
        {"<map>\n<layer name='caf\xe9'/></map>", "line 2 is not UTF-8"},
        {"<map>\n<layer name='it\x92s'/></map>", "line 2 is not UTF-8"},
        {"<map>\n<layer name=\u201cx\u201d/></map>", "line 2 is not XML"},
        {"<?xml version='1.0' encoding='windows-1252'?><map/>", "save the file as UTF-8"},
        {"{\n'layers':[", "line 2 is not JSON"},
        {"{'name':'caf\xe9'}", "UTF-8"},
        {"[]", "not a Tiled map"},
        {"{'layers':[],'orientation':'isometric'}", "isometric"},
        {"{'layers':[],'tilewidth':0}", "tilewidth"},
        {MAP_OF("", MAP_LAYER(MAP_FINISH)), "no start"},
        {MAP_OF("", MAP_LAYER(MAP_START)), "no finish"},
        {MAP_OF("", MAP_LAYER(MAP_START ",{'type':'finsh'}")), "did you mean \"finish\""},
        {OBJECTS(MAP_START), "second start"},
        {OBJECTS("{'type':'solid','x':-9,'y':-101,'width':20,'height':20}"), "inside a solid"},
        {OBJECTS("{'type':'solid','x':-22,'y':-110,'width':20,'height':20},"
                 "{'type':'slick','x':2,'y':-110,'width':20,'height':20}"),
         "wedged"},
        {OBJECTS("{'type':'hazard','y':-100}"), "touches a hazard"},
        {OBJECTS("{'id':7,'type':'solid','x':'far'}"), "\"things\": object 7 (solid): its \"x\""},
        {OBJECTS("{'type':'solid','x':1e9}"), "16000 tiles"},
        {OBJECTS("{'type':'solid','rotation':1e300," BOX "}"), "rotation"},
        {OBJECTS("{'type':'solid','polygon':[]}"), "0 corners"},
        {OBJECTS("{'type':'solid','template':'a.tj'}"), "template"},

        {OBJECTS("{'type':'checkpoint'},{'type':'checkpoint','x':50}"), "\"order\""},
        {PROPERTIES("{'name':'kit','value':'jetpack'}"), "no kit \"jetpack\""},
        {MAP_OF("", MAP_LAYER("{'class':'box'," BOX "}")), "\"kit\", set to \"crane\""},
        {PROPERTIES("{'name':'gravity','value':-1}"), "gravity is -1"},
        {PROPERTIES("{'name':'gravity','value':'9,8'}"), "\"gravity\" is not a number"},
        {PROPERTIES("{'name':'min_rope','value':20}"), "min_rope is more than max_rope"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        ck_assert_msg(!tiled_load(map_file("pier.tmj", cases[i][0]), &error), "took %s",
                      cases[i][0]);
        ASSERT_MENTIONS(error.text, "pier.tmj: ");
        ASSERT_MENTIONS(error.text, cases[i][1]);
    }
}
END_TEST

START_TEST(near_misses_are_warned_of)
{
    const char *const cases[][2] = {
        {OBJECTS("{'id':7,'type':'Chekpoint'}"),
         "pier.v2.tmj: object 7: \"Chekpoint\" is not a role: did you mean \"checkpoint\"?"},
        {MAP_WITH("", "{'name':'solid','objects':[{'class':'hazrad'," BOX "}]}"), "\"hazard\""},
        {MAP_WITH("", "{'id':3,'name':'Rocks','objects':[{},{}]}"), "layer 3: \"Rocks\""},
        {MAP_WITH("", "{'name':'solids','type':'tilelayer'}"), "\"solid\""},
        {OBJECTS("{'class':'sprng'," BOX "}"), "\"sprng\" is not a role: did you mean \"spring\"?"},
        {OBJECTS("{'class':'doors'," BOX "}"), "did you mean \"door\""},
        {OBJECTS("{'class':'rock.'}"), "did you mean \"rock\""},
        {OBJECTS("{'class':'ｓｌｉｃｋ'," BOX "}"), "did you mean \"slick\""},
        {OBJECTS("{'class':'ball\\u00a0'}"), "did you mean \"ball\""},
        {OBJECTS("{'template':'a.tx'}"), "the template \"a.tx\": cannot open it"},
        {PROPERTIES("{'name':'gravty','value':1}"), "did you mean \"gravity\""},
        {PROPERTIES("{'name':'Run Speed','value':1}"), "did you mean \"run_speed\""},
        {MAP_OF("{'name':'kit','value':'crane'},{'name':'run_speed','value':1}", ""),
         "does nothing in the kit \"crane\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Course *course = map_load(cases[i][0]);
        ck_assert_uint_eq(course->warnings.count, 1);
        ASSERT_MENTIONS(course->warnings.items[0].text, cases[i][1]);
        course_release(course);
    }
}
END_TEST

START_TEST(ordinary_names_draw_no_warning)
{
    Course *course = map_load(
        MAP_WITH("{'name':'author','value':'me'},{'name':'Title','value':'A'}",
                 "{'name':'Anchors','objects':[{'type':'anchor','name':'Anchor 1'}]}," MAP_LAYER(
                     "{'name':'wall'},{'name':'tile'}")));
    ck_assert_uint_eq(course->warnings.count, 0);
    course_release(course);
}
END_TEST

START_TEST(old_style_properties_read_like_new_ones)
{
    ck_assert(map_hashes_match(PROPERTIES("{'name':'gravity','value':9}"),
                               "{'tilewidth':10,'properties':{'Gravity':'9'},'layers':[" MAP_LAYER(
                                   MAP_START "," MAP_FINISH) "]}"));
}
END_TEST

START_TEST(too_much_json_is_refused_before_it_is_parsed)
{
    const size_t size = MAP_VALUES_MAX + 1;
    char *text = allocate(size, 1);
    Error error;
    ck_assert_ptr_null(tiled_import("big", memset(text, ',', size), size, &error));
    ASSERT_MENTIONS(error.text, "limit of 8000000 values");
    ck_assert_ptr_null(tiled_import("big", memset(text, '{', size), size, &error));
    ASSERT_MENTIONS(error.text, "limit of 1000000 objects");
    free(text);
}
END_TEST

START_TEST(groups_nested_past_the_limit_are_refused)
{
    char text[1024] = "{\"tilewidth\":1,\"layers\":[";
    for (int i = 0; i < 2 * MAP_NESTING_MAX + 1; i++)
        text_append(text, sizeof text, "", i < MAP_NESTING_MAX ? "{\"layers\":[" : "]}");
    Error error;
    ck_assert_ptr_null(tiled_import("deep", text, strlen(text), &error));
    ASSERT_MENTIONS(error.text, "at most 32 deep");
}
END_TEST

START_TEST(the_starter_map_loads_without_warnings)
{
    Error error;
    Course *course = tiled_load(HAWSER_SOURCE_DIR "/docs/examples/starter.tmj", &error);
    ck_assert_msg(course, "%s", error.text);
    ck_assert_uint_eq(course->warnings.count, 0);
    course_release(course);
}
END_TEST

START_TEST(every_built_in_course_loads_with_its_listed_kit)
{
    ck_assert_ptr_null(catalogue_builtin("nowhere"));
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        Course *course = catalogue_builtin(entry->name);
        ck_assert_ptr_nonnull(course);
        ck_assert_str_eq(course->name, entry->name);
        ck_assert_int_eq(course->level.kit, entry->kit);
        ck_assert_int_eq(level_seats(&course->level), entry->seats);
        ck_assert_msg(course->warnings.count == 0, "%s: %s", entry->name,
                      course->warnings.items[0].text);
        course_release(course);
    }
}
END_TEST

RUN_TESTS("tiled", a_unit_is_a_tile_width_and_y_is_flipped,
          a_shape_turns_clockwise_about_its_position,
          an_anchor_is_a_point_and_a_point_trigger_is_an_octagon,
          groups_hand_down_their_role_and_offset, a_role_comes_from_class_then_name_then_layer,
          checkpoints_follow_their_order_and_equal_orders_merge,
          properties_set_the_title_kit_and_tuning, the_hash_covers_play_and_nothing_cosmetic,
          canonical_bytes_follow_their_description,
          a_start_on_the_floor_in_a_corner_is_pushed_clear,
          what_cannot_be_honoured_is_refused_by_name, near_misses_are_warned_of,
          ordinary_names_draw_no_warning, old_style_properties_read_like_new_ones,
          too_much_json_is_refused_before_it_is_parsed, groups_nested_past_the_limit_are_refused,
          the_starter_map_loads_without_warnings, every_built_in_course_loads_with_its_listed_kit)
