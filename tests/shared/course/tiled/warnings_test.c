#include "shared/base/memory.h"
#include "shared/course/tiled/tiled.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#define FIXTURE(name) HAWSER_SOURCE_DIR "/tests/fixtures/maps/" name ".tmj"
#define TILED(tileset, layer)                                                          \
    "{'tilewidth':10,'tileheight':10,'tilesets':[{'firstgid':1,'name':'bits'," tileset \
    "}],'layers':[" MAP_LAYER(MAP_START "," MAP_FINISH) "," layer "]}"
#define CELLS(name, data) \
    "{'type':'tilelayer','name':'" name "','width':1,'height':1,'data':" data "}"
#define SHAPED(shape) "'tiles':[{'id':0,'objectgroup':{'objects':[{" shape "}]}}]"
#define HAZARD_TILE "'tiles':[{'id':0,'type':'hazard'}]"
#define MISSPELT_TILE "'tiles':[{'id':0,'type':'hazrad'}]"
#define CHECKPOINT "{'class':'checkpoint','x':400,'y':-100,'width':10,'height':20}"

static void assert_warns_once(Course *course, const char *part)
{
    ck_assert_ptr_nonnull(course);
    ck_assert_msg(course->warnings.count == 1, "%zu warnings for \"%s\"", course->warnings.count,
                  part);
    ASSERT_MENTIONS(course->warnings.items[0].text, part);
    course_release(course);
}

START_TEST(maps_that_cannot_be_played_as_drawn_are_warned_of)
{
    const char *const cases[][2] = {
        {FIXTURE("checkpoint-over-a-pit"), "checkpoint 1 of 1: a racer respawns in its middle"},
        {FIXTURE("start-inside-the-finish"), "the start is inside the finish"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_warns_once(tiled_load(cases[i][0], &(Error){0}), cases[i][1]);

    Course *course = tiled_load(FIXTURE("big-tiles"), &(Error){0});
    ck_assert_uint_eq(course->warnings.count, 2);
    ASSERT_MENTIONS(course->warnings.items[0].text,
                    "tiles of 64 by 64 pixels, but each plays as one cell of 32 by 32");
    ASSERT_MENTIONS(course->warnings.items[1].text, "pictures are missing");
    course_release(course);
}
END_TEST

START_TEST(each_difference_from_tiled_is_warned_of)
{
    const char *const cases[][2] = {
        {TILED(HAZARD_TILE, CELLS("art", "'AQ=='")), "too large or damaged"},
        {TILED(HAZARD_TILE, CELLS("solid", "[1]")), "plays as solid"},
        {TILED("'tiles':{'0':{'type':'hazard'}}", CELLS("solid", "[1]")), "\"tile_shapes\""},
        {TILED(SHAPED("'width':10,'height':5"), CELLS("solid", "[1]")), "as its whole box"},
        {TILED(SHAPED("'width':10,'height':10"), CELLS("art", "[1]")), "are scenery"},
        {TILED(MISSPELT_TILE, CELLS("art", "[1]")),
         "tile 0 of the tileset \"bits\": \"hazrad\" is not a role: did you mean \"hazard\"?"},
        {TILED(MISSPELT_TILE, MAP_LAYER("{'gid':1,'x':300}")), "did you mean \"hazard\""},
        {TILED("'tileoffset':{'x':0,'y':4}", CELLS("solid", "[1]")), "drawing offset"},
        {TILED("'source':'bits.tsx'", CELLS("solid", "[1]")), "\"bits.tsx\": cannot open it"},
        {MAP_OF("{'name':'kit','value':'crane'},{'name':'mass','value':1},{'name':'x','value':1}",
                ""),
         "ignored: \"mass\", \"x\""},
        {MAP_OF("{'name':'kit','value':'crane'}", CELLS("wall", "[1]")), "the tile layer \"wall\""},
        {MAP_WITH("", MAP_LAYER(CHECKPOINT)), "drops into a hazard or off the course"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_warns_once(map_load(cases[i][0]), cases[i][1]);
}
END_TEST

START_TEST(what_plays_as_drawn_gets_no_warning)
{
    const char *const cases[] = {
        TILED(HAZARD_TILE, CELLS("hazard", "[1]")),
        TILED(HAZARD_TILE, CELLS("art", "[1]")),
        TILED(HAZARD_TILE, CELLS("solid", "[2]")),
        TILED(HAZARD_TILE, MAP_LAYER("{'gid':1,'class':'solid','x':300}")),
        TILED(SHAPED("'width':10,'height':10"), CELLS("solid", "[1]")),
        TILED("'tilewidth':20,'tileheight':20", CELLS("art", "[1]")),
        TILED("'tilewidth':20,'tileheight':20,'tilerendersize':'grid'", CELLS("solid", "[1]")),
        TILED(MISSPELT_TILE, CELLS("hazard", "[1]")),
        MAP_WITH("",
                 MAP_LAYER("{'name':'doors'},{'class':'string'},{'class':'木'},{'name':'...'}")),
        MAP_WITH("", MAP_LAYER("{'name':'star'},{'name':'Stick'}")),
        MAP_WITH("", MAP_LAYER(CHECKPOINT ",{'class':'anchor','x':420,'y':-150}")),
        MAP_WITH("",
                 MAP_LAYER(CHECKPOINT ",{'class':'solid','x':430,'y':0,'width':90,'height':9},"
                                      "{'class':'finish','x':-9,'y':-110,'width':20,'height':20}")),
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Course *course = map_load(cases[i]);
        ck_assert_msg(course->warnings.count == 0, "%zu: %s", i, course->warnings.items[0].text);
        course_release(course);
    }
}
END_TEST

RUN_TESTS("map warnings", maps_that_cannot_be_played_as_drawn_are_warned_of,
          each_difference_from_tiled_is_warned_of, what_plays_as_drawn_gets_no_warning)
