/* Each map of tiles must have the hash of the same course drawn by hand as objects. */
#include "shared/base/memory.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"

#define TILE_SHAPES "{'name':'tile_shapes','type':'bool','value':true}"
#define TILED(properties, tileset, layer)                       \
    "{'tilewidth':10,'tileheight':10,'properties':[" properties \
    "],'tilesets':[{'firstgid':1," tileset                      \
    "}],'layers':[" MAP_LAYER(MAP_START "," MAP_FINISH) "," layer "]}"
#define DRAWN(objects) MAP_WITH("", MAP_LAYER(objects))
#define ROW(name, width, data) \
    "{'type':'tilelayer','name':'" name "','width':" #width ",'height':1,'data':[" data "]}"
#define CELL(name, gid) ROW(name, 1, #gid)
#define TILE(class, shapes) \
    "'tiles':[{'id':0,'type':'" class "','objectgroup':{'objects':[" shapes "]}}]"
#define TRIANGLE(ax, ay, bx, by, cx, cy) \
    "'polygon':[{'x':" #ax ",'y':" #ay "},{'x':" #bx ",'y':" #by "},{'x':" #cx ",'y':" #cy "}]"
#define SLOPE "{" TRIANGLE(0, 10, 10, 10, 10, 6) "}"
#define SOLID(shape) DRAWN("{'class':'solid'," shape "}")
#define BOX(class, x, y, width, height) \
    "{'class':'" class "','x':" #x ",'y':" #y ",'width':" #width ",'height':" #height "}"
#define LARGE "'tilewidth':20,'tileheight':30"

static void assert_alike(const char *const cases[][2], size_t count)
{
    for (size_t i = 0; i < count; i++)
        ck_assert_msg(map_hashes_match(cases[i][0], cases[i][1]), "case %zu differs", i);
}

START_TEST(a_layer_with_a_role_is_full_blocks_without_tile_shapes)
{
    const char *const block = DRAWN(BOX("solid", 0, 0, 10, 10));
    const char *const cases[][2] = {
        {TILED("", TILE("", SLOPE), CELL("solid", 1)), block},
        {TILED("", TILE("solid", SLOPE), CELL("solid", 1)), block},
        {TILED("", TILE("hazard", ""), CELL("solid", 1)), block},
        {TILED("", LARGE, CELL("solid", 1)), block},
        {TILED(TILE_SHAPES, LARGE,
               "{'name':'solid','properties':[{'name':'tile_shapes','value':false}],"
               "'layers':[" CELL("", 1) "]}"),
         block},
        {TILED("", TILE("", SLOPE), MAP_LAYER("{'gid':1,'class':'solid','y':10}")), block},
    };
    assert_alike(cases, COUNT_OF(cases));
}
END_TEST

START_TEST(a_slope_is_a_slope_however_it_is_flipped)
{
#define FLIPPED(gid) TILED(TILE_SHAPES, TILE("", SLOPE), CELL("solid", gid))
    const char *const cases[][2] = {
        {FLIPPED(1), SOLID(TRIANGLE(0, 10, 10, 10, 10, 6))},
        {FLIPPED(2147483649), SOLID(TRIANGLE(10, 10, 0, 10, 0, 6))}, /* x */
        {FLIPPED(1073741825), SOLID(TRIANGLE(0, 0, 10, 0, 10, 4))},  /* y */
        {FLIPPED(536870913), SOLID(TRIANGLE(10, 0, 10, 10, 6, 10))}, /* diagonal */
        {FLIPPED(2684354561), SOLID(TRIANGLE(0, 0, 0, 10, 4, 10))},  /* a clockwise turn */
    };
    assert_alike(cases, COUNT_OF(cases));
}
END_TEST

START_TEST(a_tile_without_shapes_is_the_box_that_it_is_drawn_in)
{
    const char *const cases[][2] = {
        {TILED(TILE_SHAPES, LARGE, ROW("solid", 3, "1,0,1")), DRAWN(BOX("solid", 0, -20, 40, 30))},
        {TILED(TILE_SHAPES, LARGE, CELL("solid", 536870913)), DRAWN(BOX("solid", 0, -10, 30, 20))},
        {TILED(TILE_SHAPES, LARGE ",'tileoffset':{'x':3,'y':4}", CELL("solid", 1)),
         DRAWN(BOX("solid", 3, -16, 20, 30))},
        {TILED(TILE_SHAPES, LARGE ",'tilerendersize':'grid'", ROW("solid", 2, "1,1")),
         DRAWN(BOX("solid", 0, 0, 20, 10))},
    };
    assert_alike(cases, COUNT_OF(cases));
}
END_TEST

START_TEST(a_tile_gives_its_class_and_shapes)
{
    const char *const cases[][2] = {
        {TILED("", TILE("solid", SLOPE), CELL("art", 1)), SOLID(TRIANGLE(0, 10, 10, 10, 10, 6))},
        {TILED(TILE_SHAPES, TILE("hazard", ""), ROW("solid", 3, "1,1,2")),
         DRAWN(BOX("hazard", 0, 0, 20, 10) "," BOX("solid", 20, 0, 10, 10))},
        {TILED("", TILE("slick", BOX("", 0, 0, 2, 10) "," BOX("", 8, 0, 2, 5)), CELL("art", 1)),
         DRAWN(BOX("slick", 0, 0, 2, 10) "," BOX("slick", 8, 0, 2, 5))},
        {TILED("", TILE("anchor", "{'point':true,'x':2,'y':3}"), ROW("art", 2, "1,1")),
         DRAWN("{'class':'anchor','x':2,'y':3},{'class':'anchor','x':12,'y':3}")},
        {TILED("", TILE("solid", SLOPE),
               MAP_LAYER("{'gid':2147483649,'x':50,'y':30,'width':20,'height':30}")),
         SOLID(TRIANGLE(70, 30, 50, 30, 50, 18))},
        {TILED("", TILE("solid", SLOPE), MAP_LAYER("{'gid':1,'class':'flag'}")), DRAWN("")},
    };
    assert_alike(cases, COUNT_OF(cases));
}
END_TEST

START_TEST(a_tile_gives_its_properties_with_its_class)
{
#define SPEED(value) "'properties':[{'name':'speed','value':" #value "}]"
#define SPRING_TILE "'tiles':[{'id':0,'type':'spring'," SPEED(17) "}]"
#define SPRING(speed) DRAWN("{'class':'spring','width':20,'height':10," SPEED(speed) "}")
    const char *const cases[][2] = {
        {TILED("", SPRING_TILE, ROW("art", 2, "1,1")), SPRING(17)},
        {TILED("", SPRING_TILE, MAP_LAYER("{'gid':1,'y':10,'width':20}")), SPRING(17)},
        {TILED("", SPRING_TILE, MAP_LAYER("{'gid':1,'y':10,'width':20," SPEED(9) "}")), SPRING(9)},
    };
    assert_alike(cases, COUNT_OF(cases));
}
END_TEST

RUN_TESTS("tiles", a_layer_with_a_role_is_full_blocks_without_tile_shapes,
          a_slope_is_a_slope_however_it_is_flipped,
          a_tile_without_shapes_is_the_box_that_it_is_drawn_in, a_tile_gives_its_class_and_shapes,
          a_tile_gives_its_properties_with_its_class)
