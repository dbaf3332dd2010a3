#include "shared/base/memory.h"
#include "shared/course/tiled/polygon.h"
#include "shared/course/tiled/tiled.h"
#include "shared/sim/game.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#define SOLID(members) MAP_WITH("", MAP_LAYER("{'type':'solid','x':200," members "}"))
#define TILES(role, members) MAP_WITH("", "{'type':'tilelayer','name':'" role "'," members "}")
#define PACKED(compression, data)                                                         \
    TILES("solid", "'width':3,'height':2,'encoding':'base64','compression':'" compression \
                   "','data':'" data "'")
#define CELLS "'width':3,'height':2,'data':[2147483649,1073741826,0,536870913,268435457,4026531840]"

static double area_of(const Vec2 *corners, size_t count)
{
    double twice = 0;
    for (size_t i = 0; i < count; i++)
        twice += vec_cross(corners[i], corners[(i + 1) % count]);
    return fabs(twice) / 2;
}

typedef struct {
    uint32_t count;
    double area;
    Bounds bounds;
} Survey;

static Survey survey(const char *json, Role role)
{
    Course *course = map_load(json);
    Survey found = {0};
    for (uint32_t i = 0; i < course->level.geometry.shape_count; i++) {
        const Shape *shape = &course->level.geometry.shapes[i];
        if (shape->role != role)
            continue;
        found.bounds = found.count++ ? bounds_union(found.bounds, shape->bounds) : shape->bounds;
        for (uint32_t j = 0; j < shape->corner_count; j++)
            found.area += vec_cross(shape->corners[j].pos,
                                    shape->corners[(j + 1) % shape->corner_count].pos) /
                          2;
    }
    course_release(course);
    return found;
}

static void assert_solid(const char *json, double area, double tolerance, Bounds bounds)
{
    const Survey found = survey(json, ROLE_SOLID);
    ck_assert_double_eq_tol(found.area, area, area * tolerance + 1e-4);
    ck_assert_double_lt(vec_distance(found.bounds.min, bounds.min), 1e-4);
    ck_assert_double_lt(vec_distance(found.bounds.max, bounds.max), 1e-4);
}

START_TEST(a_concave_polygon_keeps_its_hollow_however_it_was_drawn)
{
    const char *ell =
        SOLID("'polygon':[{},{'x':10},{'x':10,'y':30},{'x':40,'y':30},{'x':40,'y':40},{'y':40}]");
    assert_solid(ell, 7, 0, (Bounds){{20, -4}, {24, 0}});
    ck_assert(map_hashes_match(
        ell,
        SOLID("'polygon':[{'x':40,'y':30},{'x':10,'y':30},{'x':10},{},{'y':40},{'x':40,'y':40}]")));
}
END_TEST

START_TEST(a_polygon_that_crosses_itself_is_filled_as_tiled_fills_it)
{
    assert_solid(SOLID("'polygon':[{},{'x':40,'y':20},{'x':40},{'y':20}]"), 4, 0,
                 (Bounds){{20, -2}, {24, 0}});
}
END_TEST

typedef struct {
    Vec2 point;
    int covers;
} ServerQuery;

static bool encloses(const Vec2 *corners, size_t count, Vec2 point)
{
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        const Vec2 a = corners[i];
        const Vec2 b = corners[(i + 1) % count];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < lerp(a.x, b.x, (point.y - a.y) / (b.y - a.y)))
            inside = !inside;
    }
    return inside;
}

static bool probe_piece(void *context, const Vec2 *corners, size_t count, Error *error)
{
    ServerQuery *probe = context;
    probe->covers += encloses(corners, count, probe->point);
    return area_of(corners, count) > 0 || error_set(error, "a piece is empty");
}

static double draw(uint32_t *seed, uint32_t choices)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 16) % choices;
}

/* On so small a grid, corners repeat and edges touch, overlap and cross. */
START_TEST(pieces_cover_any_scribble_exactly_once)
{
    uint32_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        Vec2 corners[12];
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            corners[i].x = draw(&seed, 7);
            corners[i].y = draw(&seed, 7);
        }
        ServerQuery probe = {.point.x = draw(&seed, 600) / 100 + PI / 1000};
        probe.point.y = draw(&seed, 600) / 100 + sqrt(2) / 1000;
        Error error;
        ck_assert(
            polygon_split(corners, COUNT_OF(corners), &(PieceSink){probe_piece, &probe}, &error));
        ck_assert_int_eq(probe.covers, encloses(corners, COUNT_OF(corners), probe.point));
    }
}
END_TEST

static Vec2 run_right(const char *json)
{
    Course *course = map_load(json);
    RunState state;
    game_start(&state, &course->level);
    for (int tick = 0; tick < 180; tick++)
        game_step(&state, input_alone((Input){.move = axis_from(1)}), &course->level);
    course_release(course);
    return state.race.racers[0].body.pos;
}

START_TEST(a_racer_does_not_trip_on_the_seams_between_pieces)
{
    const Vec2 plain = run_right(SOLID("'y':-90,'polygon':[{'x':-220},{'x':400},{'y':50}]"));
    const Vec2 split = run_right(SOLID("'y':-90,'polygon':[{'x':-220},{'x':400},{'x':99,'y':50},{'"
                                       "y':9},{'x':-1,'y':50},{'x':-77,'y':9},{'x':-150,'y':50}]"));
    ck_assert_double_gt(plain.x, 30);
    ck_assert_double_lt(vec_distance(plain, split), 0.01);
}
END_TEST

START_TEST(a_polyline_is_its_segments_and_stays_open)
{
    const char *json = SOLID("'polyline':[{},{'x':30},{'x':30,'y':10}]");
    assert_solid(json, 0, 0, (Bounds){{20, -1}, {23, 0}});
    ck_assert_uint_eq(survey(json, ROLE_SOLID).count, 2);
}
END_TEST

START_TEST(ellipses_and_capsules_fill_their_box)
{
    assert_solid(SOLID("'ellipse':true,'width':40,'height':20"), 2 * PI, 0.01,
                 (Bounds){{20, -2}, {24, 0}});
    assert_solid(SOLID("'ellipse':true,'width':400,'height':20,'rotation':90"), 20 * PI, 0.002,
                 (Bounds){{18, -40}, {20, 0}});
    assert_solid(SOLID("'capsule':true,'width':60,'height':20"), 8 + PI, 0.002,
                 (Bounds){{20, -2}, {26, 0}});
}
END_TEST

START_TEST(a_tile_object_stands_on_its_position_unless_its_tileset_says_otherwise)
{
    assert_solid(SOLID("'gid':2147483649,'width':40,'height':20"), 8, 0,
                 (Bounds){{20, 0}, {24, 2}});
    assert_solid(SOLID("'gid':1,'width':40,'height':20,'rotation':90"), 8, 0,
                 (Bounds){{20, -4}, {22, 0}});
    assert_solid(SOLID("'gid':1"), 2, 0, (Bounds){{20, 0}, {21, 2}});
    assert_solid(
        "{'tilewidth':10,'tilesets':[{'firstgid':1,'source':'lost.tsx'},{'firstgid':5,'tilewidth':"
        "20,'tileheight':20,'objectalignment':'center','tileoffset':{'x':5,'y':0}}],'layers':"
        "[" MAP_LAYER(MAP_START "," MAP_FINISH
                                ",{'type':'solid','gid':6,'x':200,'width':40,'height':20}") "]}",
        8, 0, (Bounds){{19, -1}, {23, 1}});
}
END_TEST

START_TEST(flipped_cells_join_into_one_block_of_tall_tiles)
{
    assert_solid(TILES("Solid", CELLS), 8, 0, (Bounds){{0, -4}, {2, 0}});
    assert_solid(TILES("solid", "'offsetx':5,'offsety':10," CELLS), 8, 0,
                 (Bounds){{0.5, -5}, {2.5, -1}});
    ck_assert_uint_eq(survey(TILES("solid", CELLS), ROLE_SOLID).count, 1);
}
END_TEST

START_TEST(every_encoding_gives_the_same_course)
{
    const char *const maps[] = {
        PACKED("", "AQAAgAIAAEAAAAAAAQAAIAEAABAAAADw"),
        PACKED("zlib", "eJxjZGBoYGJgcGAAAkYGBgUgFgAyPwAAEYwB5g=="),
        PACKED("gzip", "H4sIAAAAAAACA2NkYGhgYmBwYAACRgYGBSAWADI/AAAQinyPGAAAAA=="),
        PACKED("zstd", "KLUv/SAYwQAAAQAAgAIAAEAAAAAAAQAAIAEAABAAAADw")};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        ck_assert(map_hashes_match(maps[i], TILES("solid", CELLS)));
}
END_TEST

START_TEST(chunks_join_across_their_borders)
{
    ck_assert(map_hashes_match(
        TILES("solid",
              "'startx':-2,'starty':-1,'chunks':[{'x':0,'y':0,'width':2,'height':1,'data':[1,0]},"
              "{'x':-2,'y':-1,'width':2,'height':2,'data':[0,1,0,1]},{'x':0,'y':-1,'width':2,'"
              "height':1,'data':[1,0]}]"),
        TILES("solid", "'offsetx':-10,'offsety':-20," CELLS)));
}
END_TEST

START_TEST(each_cell_is_an_anchor_and_a_layer_is_one_checkpoint)
{
    ck_assert_uint_eq(survey(TILES("anchor", CELLS), ROLE_ANCHOR).count, 4);
    Course *course = map_load(TILES("checkpoint", "'width':3,'height':1,'data':[1,0,1]"));
    ck_assert_uint_eq(course->level.geometry.checkpoint_count, 1);
    course_release(course);
}
END_TEST

START_TEST(bad_tile_data_is_refused_by_name)
{
    const char *const cases[][2] = {
        {TILES("solid", "'width':3,'height':2,'data':[1]"), "not 3 by 2"},
        {TILES("solid", "'width':1,'height':1,'data':['1']"), "damaged"},
        {TILES("solid", "'width':-1"), "\"width\" is -1"},
        {TILES("solid", "'width':4097,'height':4096,'data':''"), "at most 16777216 cells"},
        {PACKED("", "AAAA"), "not 3 by 2"},
        {PACKED("", "?"), "damaged"},
        {PACKED("zstd", "eJxjZGBoYGJgcGAAAkYGBgUgFgAyPwAAEYwB5g=="), "damaged"},
        {PACKED("zlib", "eJztwQENAAAAwqD3T20ON6AAAAAAAAAAAADg3gAnDwAB"), "not 3 by 2"},
        {PACKED("lzma", "AAAA"), "\"lzma\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        ck_assert_ptr_null(tiled_load(map_file("pier.tmj", cases[i][0]), &error));
        ASSERT_MENTIONS(error.text, "pier.tmj: layer \"solid\": ");
        ASSERT_MENTIONS(error.text, cases[i][1]);
    }
}
END_TEST

RUN_TESTS("tiled_shapes", a_concave_polygon_keeps_its_hollow_however_it_was_drawn,
          a_polygon_that_crosses_itself_is_filled_as_tiled_fills_it,
          pieces_cover_any_scribble_exactly_once, a_racer_does_not_trip_on_the_seams_between_pieces,
          a_polyline_is_its_segments_and_stays_open, ellipses_and_capsules_fill_their_box,
          a_tile_object_stands_on_its_position_unless_its_tileset_says_otherwise,
          flipped_cells_join_into_one_block_of_tall_tiles, every_encoding_gives_the_same_course,
          chunks_join_across_their_borders, each_cell_is_an_anchor_and_a_layer_is_one_checkpoint,
          bad_tile_data_is_refused_by_name)
