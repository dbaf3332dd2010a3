#include "shared/base/memory.h"
#include "shared/course/tiled/document.h"
#include "shared/course/tiled/json.h"
#include "shared/course/tiled/map_watch.h"
#include "shared/course/tiled/tiled.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define OBJECTS(objects) "<objectgroup>" objects "</objectgroup>"
#define TMX(body)                                               \
    "<map tilewidth='10' tileheight='10'>" body "<objectgroup>" \
    "<object type='start' x='0' y='-100'><point/></object>"     \
    "<object class='finish' x='900' y='-200' width='10' height='200'/></objectgroup></map>"
#define LAYER(data) "<layer name='solid' width='2' height='2'>" data "</layer>"
#define DRAWN(objects) MAP_WITH("", MAP_LAYER(objects))
#define TILESET(source) "<tileset firstgid='5' source='" source "'/>"
#define HAZARD_TSX                                                       \
    "<tileset tilewidth='10' tileheight='10' objectalignment='topleft'>" \
    "<image source='../pictures/a.png'/><tile id='1' type='hazard'/></tileset>"
#define HAZARD_BOX DRAWN("{'class':'hazard','x':50,'width':10,'height':10}")

START_TEST(every_layer_encoding_gives_the_same_course)
{
    const char *const maps[] = {
        TMX(LAYER("<data encoding='csv'>\n1,0,\r\n1,2147483649\n</data>")),
        TMX(LAYER("<data><tile gid='1'/><tile/><tile gid='1'/><tile gid='1'/></data>")),
        TMX(LAYER("<data encoding='base64'>\n  AQAAAAAAAAABAAAAAQAAgA==\n </data>")),
        TMX(LAYER("<data encoding='base64' compression='zlib'>eJxjZIAARghuAAAArACE</data>")),
        TMX(LAYER("<data encoding='csv'><chunk x='-1' y='0' width='2' height='2'>0,1,0,1</chunk>"
                  "<chunk x='1' y='1' width='1' height='1'>1</chunk></data>")),
        "<!DOCTYPE map SYSTEM 'map.dtd'>" TMX(LAYER("<data encoding='csv'>1,0,1,1</data>")),
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        ck_assert_msg(
            map_hashes_match(maps[i], DRAWN("{'class':'solid','width':10,'height':10},"
                                            "{'class':'solid','y':10,'width':20,'height':10}")),
            "case %zu differs", i);
}
END_TEST

START_TEST(xml_shapes_groups_and_properties_are_as_in_json)
{
    ck_assert(map_hashes_match(
        TMX("<properties><property name='gravity' type='float' value='12.5'/></properties>"
            "<group name='slick' offsetx='7'>" OBJECTS(
                "<object x='100' rotation='30'><polygon points='0,0 20,0 5,-1.5e1'/></object>"
                "<object x='200' width='20' height='10'><ellipse/></object>"
                "<object x='300'><polyline points='0,0 9,9'/></object>"
                "<object width='9' height='9'><text>Hello</text></object>") "</group>"),
        MAP_WITH("{'name':'gravity','value':12.5}",
                 "{'name':'slick','objects':["
                 "{'x':107,'rotation':30,'polygon':[{},{'x':20},{'x':5,'y':-15}]},"
                 "{'x':207,'width':20,'height':10,'ellipse':true},"
                 "{'x':307,'polyline':[{},{'x':9,'y':9}]}]}")));
}
END_TEST

static CourseDocument document_of(const char *text)
{
    CourseDocument document;
    Error error;
    ck_assert_msg(document_read(text, strlen(text), ".", &document, &(Warnings){0}, &error), "%s",
                  error.text);
    return document;
}

START_TEST(properties_keep_their_types)
{
    CourseDocument document = document_of(TMX(
        "<properties><property name='path' type='object' value='7'/>"
        "<property name='note'>a &amp; b\nc</property><property name='code' value='007'/>"
        "<property name='look' type='class' propertytype='Look'><properties>"
        "<property name='wet' type='bool' value='true'/></properties></property></properties>"));
    ck_assert_double_eq(json_number_value(tiled_property(document.map, "path")), 7);
    ck_assert_str_eq(json_string_value(tiled_property(document.map, "note")), "a & b\nc");
    ck_assert_str_eq(json_string_value(tiled_property(document.map, "code")), "007");
    ck_assert(json_is_true(json_object_get(tiled_property(document.map, "look"), "wet")));
    document_clear(&document);
}
END_TEST

START_TEST(a_tileset_is_read_in_either_format_with_its_pictures_found_from_the_map)
{
    ck_assert_int_eq(mkdir("sets", 0700), 0);
    scratch_write("sets/a.tsx", HAZARD_TSX);
    map_file("sets/a.tsj", "{'tilewidth':10,'tileheight':10,'objectalignment':'topleft',"
                           "'tiles':[{'id':1,'class':'hazard'}]}");
    ck_assert(map_hashes_match(TMX(TILESET("sets/a.tsx") OBJECTS("<object gid='6' x='50'/>")),
                               HAZARD_BOX));
    ck_assert(map_hashes_match(TMX(TILESET("sets/a.tsj") OBJECTS("<object gid='6' x='50'/>")),
                               HAZARD_BOX));
    CourseDocument document = document_of(TMX(TILESET("sets/a.tsx")));
    const json_t *tileset = json_array_get(json_object_get(document.map, "tilesets"), 0);
    ck_assert_str_eq(tiled_text(tileset, "image"), "pictures/a.png");
    document_clear(&document);
}
END_TEST

START_TEST(an_instance_is_its_template_with_its_own_changes)
{
    ck_assert_int_eq(mkdir("parts", 0700), 0);
    scratch_write("a.tsx", HAZARD_TSX);
    scratch_write("parts/tile.tx", "<template><tileset firstgid='1' source='../a.tsx'/>"
                                   "<object gid='2' width='10' height='10'/></template>");
    map_file("parts/pad.tj", "{'object':{'class':'spring','width':5,'height':5,'properties':["
                             "{'name':'speed','value':11},{'name':'direction','value':45}]}}");
#define INSTANCE OBJECTS("<object template='parts/tile.tx' x='50'/>")
    ck_assert(map_hashes_match(TMX(TILESET("a.tsx") INSTANCE), HAZARD_BOX));
    ck_assert(map_hashes_match(TMX(INSTANCE), HAZARD_BOX));
    ck_assert(map_hashes_match(
        DRAWN("{'template':'parts/pad.tj','type':'hazard','x':50,'width':10,'height':10}"),
        HAZARD_BOX));
    ck_assert(map_hashes_match(
        DRAWN("{'template':'parts/pad.tj','type':'','properties':[{'name':'speed','value':13}]}"),
        DRAWN("{'class':'spring','width':5,'height':5,'properties':["
              "{'name':'speed','value':13},{'name':'direction','value':45}]}")));
}
END_TEST

START_TEST(only_regular_files_of_the_named_kind_are_read)
{
    ck_assert_int_eq(mkfifo("pipe.tsx", 0600), 0);
    scratch_write("notes.txt", HAZARD_TSX);
    scratch_write("map.tsx", TMX(""));
    scratch_write("cut.tsx", "<tileset tilewidth='1'>");
    const char *const cases[][2] = {
        {TMX(TILESET("pipe.tsx")), "not a regular file"},
        {TMX(TILESET("notes.txt")), "must end in .tsx"},
        {TMX(TILESET("map.tsx")), "not a tileset"},
        {TMX(TILESET("cut.tsx")), "line 1 is not XML"},
        {TMX(OBJECTS("<object template='cut.tsx'/>")), "must end in .tx"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Course *course = map_load(cases[i][0]);
        ck_assert_uint_eq(course->warnings.count, 1);
        ASSERT_MENTIONS(course->warnings.items[0].text, cases[i][1]);
        course_release(course);
    }
}
END_TEST

START_TEST(xml_past_a_limit_or_damaged_is_refused_by_name)
{
#define TIMES_4(text) text text text text
    ck_assert_int_eq(truncate(scratch_write("huge.tsx", ""), (off_t)MAP_MEBIBYTES_MAX << 20), 0);
    const char *const cases[][2] = {
        {"<!DOCTYPE map [<!ENTITY a 'b'>]>" TMX(""), "entities"},
        {TMX(TIMES_4(TIMES_4(TIMES_4("<group>")))), "nests too deeply"},
        {TMX(TILESET("huge.tsx")), "limit of 32 MiB"},
        {"<html/>", "not a file of Tiled's"},
        {HAZARD_TSX, "not a Tiled map"},
        {TMX(LAYER("<data encoding='csv'>1,x,1,1</data>")), "its data is damaged"},
        {TMX(OBJECTS("\n<object><polygon points='1,2 3'/></object>")), "line 2: the points"},
        {TMX(OBJECTS("<object type='solid' x='1,5'/>")), "its \"x\" is not a number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        ck_assert_ptr_null(tiled_load(scratch_write("pier.tmx", cases[i][0]), &error));
        ASSERT_MENTIONS(error.text, cases[i][1]);
    }
}
END_TEST

START_TEST(saving_a_tileset_is_noticed)
{
    MapWatch watch = map_watch_start(scratch_write("pier.tmx", TMX(TILESET("a.tsx"))));
    ck_assert(!map_watch_poll(&watch, 0) && !map_watch_poll(&watch, 1));
    scratch_write("a.tsx", HAZARD_TSX);
    ck_assert(!map_watch_poll(&watch, 2));
    ck_assert(map_watch_poll(&watch, 3));
    map_watch_clear(&watch);
}
END_TEST

RUN_TESTS("course document", every_layer_encoding_gives_the_same_course,
          xml_shapes_groups_and_properties_are_as_in_json, properties_keep_their_types,
          a_tileset_is_read_in_either_format_with_its_pictures_found_from_the_map,
          an_instance_is_its_template_with_its_own_changes,
          only_regular_files_of_the_named_kind_are_read,
          xml_past_a_limit_or_damaged_is_refused_by_name, saving_a_tileset_is_noticed)
