#include "shared/course/first_release.h"
#include "shared/course/level_reader.h"
#include "shared/course/level_writer.h"
#include "shared/course/state_size.h"
#include "shared/course/tiled/tiled.h"
#include "shared/sim/game.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <stdlib.h>

/* In pixels, ten to the metre, with y down. */
#define THING(id, class, x, y, width, height, more)                           \
    "{'id':" #id ",'class':'" class "','x':" #x ",'y':" #y ",'width':" #width \
                                    ",'height':" #height more "}"
#define SET(name, value) "{'name':'" name "','value':" #value "}"
#define WITH(properties) ",'properties':[" properties "]"
#define ORDER(order) WITH(SET("order", order))
#define GROUND THING(1, "solid", 0, 0, 400, 50, "")
#define BOOM THING(2, "boom", 20, -210, 560, 10, "")
#define BOX THING(3, "box", 50, -20, 60, 20, "")
#define CELL THING(4, "cell", 300, -20, 60, 20, "")
#define SHIP(properties) THING(5, "ship", 410, -10, 200, 60, WITH(properties))
#define SITE GROUND "," BOOM ","
#define MOVE SITE BOX "," CELL
#define CRANE "{'name':'kit','value':'crane'}"
#define TASK(objects) MAP_OF(CRANE, MAP_LAYER(objects))
#define TASK_WITH(properties, objects) MAP_OF(CRANE "," properties, MAP_LAYER(objects))

static void assert_place(BoxPlace place, double x, double y, bool aboard)
{
    ck_assert_double_eq(place.base.x, x);
    ck_assert_double_eq(place.base.y, y);
    ck_assert(place.aboard == aboard);
}

START_TEST(a_task_lies_as_it_is_drawn_and_starts_above_its_first_box)
{
    Course *course = map_load(TASK(MOVE));
    const Level *level = &course->level;
    ck_assert_uint_eq(course->warnings.count, 0);
    ck_assert_double_eq(level->task.boom.y, 20);
    ck_assert_double_eq(level->task.boom.min_x, 2);
    ck_assert_double_eq(level->task.boom.max_x, 58);
    assert_place(level->task.boxes[0].start, 8, 0, false);
    assert_place(level->task.boxes[0].cell, 33, 0, false);
    ck_assert_double_gt(level->task.rope_max, 18);
    ck_assert_double_eq(level->tuning.crane.wind, 0);
    ck_assert_uint_eq(game_stage_count(level), 1);
    ck_assert(!first_release_can_read(level));
    Crane crane;
    crane_start(&crane, level);
    ck_assert_double_eq(crane_load(&crane, level).x, 8);
    ck_assert_double_eq(crane_load(&crane, level).y, 2 + 4);
    course_release(course);
}
END_TEST

#define RESTOW                                                   \
    THING(6, "box", 50, -43, 60, 20, ORDER(10))                  \
    "," THING(7, "cell", 450, -28, 60, 20, ORDER(10)) "," THING( \
        8, "box", 50, -22, 60, 20, ORDER(20)) "," THING(9, "cell", 450, -52, 60, 20, ORDER(20))

START_TEST(stacks_drawn_roughly_settle_and_ride_on_what_they_stand_on)
{
    Course *course = map_load(TASK(SITE SHIP(SET("heave", 0.5) "," SET("roll", 2)) "," RESTOW));
    const CraneTask *task = &course->level.task;
    ck_assert_uint_eq(course->warnings.count, 0);
    assert_place(task->boxes[0].start, 8, 2, false);
    assert_place(task->boxes[1].start, 8, 0, false);
    assert_place(task->boxes[0].cell, 48, 1, true);
    assert_place(task->boxes[1].cell, 48, 3, true);
    ck_assert_double_eq(task->ship.heave, 0.5);
    ck_assert_double_eq(task->ship.pivot.x, 51);
    course_release(course);
}
END_TEST

START_TEST(the_hash_covers_what_is_played_and_not_the_order_of_drawing)
{
    ck_assert(map_hashes_match(TASK(MOVE), TASK(CELL "," BOX "," BOOM "," GROUND)));
    ck_assert(map_hashes_match(TASK(MOVE), TASK_WITH(SET("rope_max", 0), MOVE)));
    const char *const others[] = {TASK_WITH(SET("gust", 1), MOVE),
                                  TASK_WITH(SET("start_swing", -5), MOVE),
                                  TASK_WITH(SET("rope_min", 3), MOVE),
                                  TASK_WITH(SET("wind", 1), MOVE),
                                  TASK(MOVE "," THING(5, "keep_out", 150, -50, 10, 50, "")),
                                  TASK(SITE BOX "," THING(4, "cell", 301, -20, 60, 20, ""))};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        ck_assert(!map_hashes_match(TASK(MOVE), others[i]));
}
END_TEST

START_TEST(without_the_class_box_a_map_is_the_quay)
{
    ck_assert(map_hashes_match(TASK(""), TASK(SITE CELL ",{'name':'box','width':9,'height':9}")));
}
END_TEST

typedef struct {
    const char *map, *message;
} Case;

START_TEST(a_fault_is_named_with_its_object)
{
    static const Case cases[] = {
        {TASK(GROUND "," BOX "," CELL), "no boom"},
        {TASK(MOVE "," BOOM), "object 2 (boom): it is a second boom"},
        {TASK(SITE BOX), "object 3 (box): no cell has its order, 1"},
        {TASK(MOVE "," THING(5, "cell", 200, -20, 60, 20, ORDER(2))), "object 5 (cell): no box"},
        {TASK(MOVE "," THING(5, "box", 200, -20, 60, 20, "")), "object 3 has the order 1 too"},
        {TASK(SITE CELL "," THING(3, "box", 50, -20, 60, 20, ",'rotation':9")),
         "object 3 (box): it must be a rectangle"},
        {TASK(SITE CELL "," THING(3, "box", 50, -2, 60, 2, "")), "object 3 (box): it is 6 by 0.2"},
        {TASK(SITE BOX "," THING(4, "cell", 300, -90, 60, 20, "")),
         "object 4 (cell): nothing is under it"},
        {TASK(SITE BOX "," THING(4, "cell", -20, -20, 60, 20, "")),
         "object 4 (cell): its middle is 1 m past the end of the boom"},
        {TASK(MOVE "," THING(5, "solid", 350, -50, 20, 50, "")),
         "object 4 (cell): the box, or the spreader on it, would be inside a solid"},
        {TASK(MOVE "," THING(5, "keep_out", 40, -50, 20, 50, "")), "inside a keep-out zone"},
        {TASK(MOVE "," THING(5, "box", 50, -40, 60, 20, ORDER(2)) "," THING(6, "cell", 200, -20, 60,
                                                                            20, ORDER(2))),
         "object 3 (box): object 5 is still in it or on it"},
        {TASK_WITH(SET("rope_max", 15), MOVE), "object 3 (box): its top is 18 m below the boom"},
        {TASK_WITH(SET("rope_min", 19) "," SET("rope_max", 9), MOVE), "rope_min is 19"},
        {TASK_WITH(SET("start_rope", 19), MOVE), "the spreader would start inside"},
        {TASK_WITH(SET("start_swing", 80), MOVE), "start_swing is 80"},
        {TASK_WITH(SET("calm_boxes", 1), MOVE), "the wind would never come"},
        {TASK(MOVE "," SHIP(SET("heave", 9))), "object 5 (ship): heave is 9"},
        {TASK(MOVE "," SHIP(SET("roll", 1)) "," SHIP(SET("roll", 2))), "its roll differs"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        ck_assert_msg(!tiled_load(map_file("bad.tmj", cases[i].map), &error), "%s",
                      cases[i].message);
        ASSERT_MENTIONS(error.text, cases[i].message);
    }
}
END_TEST

START_TEST(what_is_ignored_is_warned_of)
{
    static const Case cases[] = {
        {TASK(MOVE "," THING(5, "anchor", 0, -90, 9, 9, "")), "are ignored: object 5 (anchor)"},
        {TASK(SITE BOX "," THING(4, "cell", 280, -20, 100, 20, "")), "not the size of its box"},
        {TASK(SITE CELL "," THING(3, "box", 50, -60, 60, 20, "")), "(box) has nothing under it"},
        {TASK_WITH(SET("heave", 1), MOVE), "give it to an object of the class \"ship\""},
        {TASK_WITH(SET("start_swng", 1), MOVE), "did you mean \"start_swing\""},
        {TASK(SITE CELL),
         "same quay, so these are ignored: object 1 (solid), object 2 (boom), object 4 (cell)"},
        {TASK_WITH(SET("gust", 1), ""), "it needs a drawn task"},
        {MAP_OF(
             CRANE,
             MAP_LAYER(MOVE) ",{'type':'tilelayer','name':'sky','width':1,'height':1,'data':[1]}"),
         "the tile layer \"sky\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Course *course = map_load(cases[i].map);
        ck_assert_uint_eq(course->warnings.count, 1);
        ASSERT_MENTIONS(course->warnings.items[0].text, cases[i].message);
        course_release(course);
    }
}
END_TEST

/* A row of `boxes` that go to the other end of the site, and `posts` more solids. */
static Course *load_many(int boxes, int posts, Error *error)
{
    static char objects[32768];
    static char map[sizeof objects + 256];
    text_copy(objects, sizeof objects, GROUND "," BOOM);
    for (int i = 0; i < 2 * boxes + posts; i++) {
        const bool post = i >= 2 * boxes;
        const char *word = i % 2 ? "cell" : "box";
        char object[160];
        if (post)
            text_format(object, sizeof object,
                        "{'class':'solid','x':%d,'y':60,'width':5,'height':5}", 9 * i);
        else
            text_format(object, sizeof object,
                        "{'class':'%s','x':%d,'y':-9,'width':9,'height':9,"
                        "'properties':[{'name':'order','value':%d}]}",
                        word, 30 + 6 * i + 194 * (i % 2), i / 2);
        text_append(objects, sizeof objects, ",", object);
    }
    text_format(map, sizeof map, TASK("%s"), objects);
    return tiled_load(map_file("many.tmj", map), error);
}

START_TEST(a_task_at_its_limits_loads_and_its_state_can_be_sent)
{
    Error error;
    Course *course = load_many(TASK_BOXES_MAX, TASK_SHAPES_MAX - 1, &error);
    ck_assert_msg(course, "%s", error.text);
    RunState state;
    game_start(&state, &course->level);
    state.progress = (Progress){.stage = TASK_BOXES_MAX, .finished = true};
    for (int box = 0; box < TASK_BOXES_MAX; box++)
        state.crane.landings[box] = (Landing){.time_ms = UINT32_MAX, .strikes = UINT32_MAX};
    uint8_t bytes[SOLO_STATE_BYTES_MAX];
    ck_assert(game_load(&state, &course->level, false, bytes,
                        game_save(&state, &course->level, false, bytes, sizeof bytes)));
    course_release(course);
    ck_assert(!load_many(TASK_BOXES_MAX + 1, 0, &error));
    ASSERT_MENTIONS(error.text, "at most 12 boxes");
    ck_assert(!load_many(1, TASK_SHAPES_MAX, &error));
    ASSERT_MENTIONS(error.text, "257 convex shapes");
}
END_TEST

START_TEST(the_example_survives_its_bytes_and_damage_to_them)
{
    Error error;
    Course *course = tiled_load(HAWSER_SOURCE_DIR "/docs/examples/task.tmj", &error);
    ck_assert_msg(course, "%s", error.text);
    ck_assert_msg(course->warnings.count == 0, "%s", course->warnings.items[0].text);
    size_t size = 0;
    uint8_t *bytes = level_bytes_write(&course->level, &size);
    for (size_t bit = 0; bit <= 8 * size; bit++) {
        const bool damaged = bit < 8 * size;
        const uint8_t flip = (uint8_t)(damaged << bit % 8);
        bytes[bit / 8 % size] ^= flip;
        Course *copy = level_bytes_read(bytes, size, &error);
        ck_assert(damaged != (copy && course_hash_equal(copy->hash, course->hash)));
        course_release(copy);
        bytes[bit / 8 % size] ^= flip;
    }
    free(bytes);
    course->level.task.boxes[1].size.x = 0;
    bytes = level_bytes_write(&course->level, &size);
    ck_assert(!level_bytes_read(bytes, size, &error));
    ASSERT_MENTIONS(error.text, "box 2: it is 0 by");
    free(bytes);
    course_release(course);
}
END_TEST

RUN_TESTS("task import", a_task_lies_as_it_is_drawn_and_starts_above_its_first_box,
          stacks_drawn_roughly_settle_and_ride_on_what_they_stand_on,
          the_hash_covers_what_is_played_and_not_the_order_of_drawing,
          without_the_class_box_a_map_is_the_quay, a_fault_is_named_with_its_object,
          what_is_ignored_is_warned_of, a_task_at_its_limits_loads_and_its_state_can_be_sent,
          the_example_survives_its_bytes_and_damage_to_them)
