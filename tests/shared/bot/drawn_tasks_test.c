#include "shared/base/text.h"
#include "shared/bot/pilot.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/sim/random.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

enum { RANDOM_TASKS = 40, TEXT_SIZE = 4096 };

/* A map in the making. Places are metres, with y up from the ground. */
typedef struct {
    char objects[TEXT_SIZE], properties[TEXT_SIZE / 4];
} Drawing;

static void draw(Drawing *drawing, const char *class, Bounds bounds, const char *properties)
{
    char object[TEXT_SIZE / 8];
    text_format(object, sizeof object,
                "{'class':'%s','x':%f,'y':%f,'width':%f,'height':%f,'properties':[%s]}", class,
                10 * bounds.min.x, -10 * bounds.max.y, 10 * (bounds.max.x - bounds.min.x),
                10 * (bounds.max.y - bounds.min.y), properties);
    text_append(drawing->objects, sizeof drawing->objects, ",", object);
}

static void draw_box(Drawing *drawing, int order, Vec2 size, Vec2 start, Vec2 cell)
{
    char property[64];
    text_format(property, sizeof property, "{'name':'order','value':%d}", order);
    draw(drawing, "box", box_bounds(start, size), property);
    draw(drawing, "cell", box_bounds(cell, size), property);
}

static void set(Drawing *drawing, const char *name, double value)
{
    char property[64];
    text_format(property, sizeof property, "{'name':'%s','value':%f}", name, value);
    text_append(drawing->properties, sizeof drawing->properties, ",", property);
}

static Course *load(const Drawing *drawing)
{
    char map[2 * TEXT_SIZE];
    text_format(map, sizeof map, MAP_OF("%s", MAP_LAYER("%s")), drawing->properties,
                drawing->objects);
    return map_load(map);
}

static Drawing under_a_boom(double height, double length)
{
    Drawing drawing = {.properties = "{'name':'kit','value':'crane'}"};
    draw(&drawing, "boom", (Bounds){{-6, height}, {length + 6, height + 1}}, "");
    return drawing;
}

static void assert_clean(const Level *level, Skill skill, const char *name)
{
    Route route = pilot_ease(level, NULL, skill, NULL, NULL);
    RunState end;
    input_track_play(&route.track, level, route.progress.ticks, &end);
    input_track_destroy(&route.track);
    ck_assert_msg(end.progress.finished && end.crane.scuffs + end.crane.strikes == 0,
                  "%s, %s: %u boxes, %u scuffs, %u strikes", name, skill_name(skill),
                  end.progress.stage, end.crane.scuffs, end.crane.strikes);
}

static bool one_in(Random *random, uint32_t count)
{
    return random_below(random, count) == 0;
}

static void choose_physics(Drawing *drawing, Random *random)
{
    const double gravity = one_in(random, 3) ? 9.81 : 30;
    set(drawing, "gravity", gravity);
    set(drawing, "trolley_speed", random_between(random, 2, 8));
    set(drawing, "trolley_accel", random_between(random, 1, 4));
    set(drawing, "hoist_speed", random_between(random, 1.5, 5));
    set(drawing, "hoist_accel", random_between(random, 1.5, 5));
    set(drawing, "wind_seed", random_below(random, 1000));
    if (one_in(random, 3)) {
        set(drawing, "force_drive", 1);
        set(drawing, "box_mass", random_between(random, 5, 60));
    }
    if (one_in(random, 2))
        set(drawing, "wind", random_between(random, 0, gravity / 20));
    if (one_in(random, 3))
        set(drawing, "gust", random_between(random, 0, gravity / 50));
    if (one_in(random, 4))
        set(drawing, "start_swing", random_between(random, -12, 12));
}

/* A stack of boxes goes, over walls and under zones, to the ground, a hold or a moving ship. */
static Drawing random_task(uint64_t seed)
{
    Random random = {seed};
    const double boom = random_between(&random, 20, 34), length = random_between(&random, 50, 70);
    const double width = random_between(&random, 3, 9);
    const Vec2 size = {width, 2.5};
    const double shore = one_in(&random, 2) ? 0 : length, berth = length - shore;
    const int boxes = 1 + (int)random_below(&random, 2);
    Drawing drawing = under_a_boom(boom, length);
    choose_physics(&drawing, &random);
    draw(&drawing, "solid", box_bounds((Vec2){shore, -2}, (Vec2){2 * length - 24, 2}), "");
    for (int box = 0; box < boxes; box++)
        draw_box(&drawing, box + 1, size, (Vec2){shore, size.y * (boxes - 1 - box)},
                 (Vec2){berth, size.y * box});

    const bool afloat = one_in(&random, 3);
    char swell[128] = "";
    if (afloat)
        text_format(swell, sizeof swell, "{'name':'heave','value':%f},{'name':'roll','value':%f}",
                    random_between(&random, 0, 0.8), random_between(&random, 0, 2));
    const char *part = afloat ? "ship" : "solid";
    draw(&drawing, part, box_bounds((Vec2){berth, -2}, (Vec2){20, 2}), swell);
    if (one_in(&random, 2)) {
        const double aside = width / 2 + 0.5 + random_between(&random, afloat ? 0.7 : 0.35, 1.2);
        const Vec2 side = {1, random_between(&random, 2, 8)};
        draw(&drawing, part, box_bounds((Vec2){berth - aside, 0}, side), "");
        draw(&drawing, part, box_bounds((Vec2){berth + aside, 0}, side), "");
    }
    for (int third = 1; third <= 2; third++) {
        const double x = length * third / 3, top = random_between(&random, 6, boom - 8);
        if (one_in(&random, 3))
            draw(&drawing, "keep_out", (Bounds){{x - 1, top}, {x + 1, boom}}, "");
        else if (!one_in(&random, 4))
            draw(&drawing, "solid", (Bounds){{x - 1, 0}, {x + 1, top}}, "");
    }
    return drawing;
}

START_TEST(random_tasks_are_done_cleanly)
{
    for (uint32_t seed = 0; seed < RANDOM_TASKS; seed++) {
        const Drawing drawing = random_task(seed);
        Course *course = load(&drawing);
        char name[32];
        text_format(name, sizeof name, "seed %u", seed);
        ck_assert_msg(course->warnings.count == 0, "%s: %s", name, course->warnings.items[0].text);
        assert_clean(&course->level, SKILL_ACE, name);
        assert_clean(&course->level, (Skill)(SKILL_GOOD + seed % 3), name);
        course_release(course);
    }
}
END_TEST

START_TEST(the_box_goes_over_the_wall_at_every_skill)
{
    Error error;
    Course *course =
        catalogue_open(HAWSER_SOURCE_DIR "/tests/fixtures/maps/crane-over-a-wall.tmj", &error);
    ck_assert(course && course->level.task.drawn);
    for (Skill skill = SKILL_ACE; skill < SKILL_COUNT; skill++)
        assert_clean(&course->level, skill, course->name);
    course_release(course);
}
END_TEST

/* A box of 6 by 2 m goes from x = 0 to x = 40, under a boom at y = 20 with at least 2 m of rope. */
static Drawing plain_move(void)
{
    Drawing drawing = under_a_boom(20, 40);
    draw(&drawing, "solid", (Bounds){{-20, -2}, {60, 0}}, "");
    draw_box(&drawing, 1, (Vec2){6, 2}, (Vec2){0, 0}, (Vec2){40, 0});
    return drawing;
}

/* `warning` is NULL if the task can be done. */
static void assert_verdict(const Bounds *solids, int count, const char *warning)
{
    Drawing drawing = plain_move();
    for (int i = 0; i < count; i++)
        draw(&drawing, "solid", solids[i], "");
    Course *course = load(&drawing);
    ck_assert_uint_eq(course->warnings.count, warning != NULL);
    if (warning)
        ASSERT_MENTIONS(course->warnings.items[0].text, warning);
    else
        assert_clean(&course->level, SKILL_ACE, "a tight task");
    course_release(course);
}

START_TEST(a_wall_is_too_high_once_the_box_cannot_be_lifted_over_it)
{
    assert_verdict(&(Bounds){{19, 0}, {21, 15.8}}, 1, NULL);
    assert_verdict(&(Bounds){{19, 0}, {21, 16.2}}, 1, "wall or zone at x = 20.0 is too high");
}
END_TEST

START_TEST(a_window_must_be_higher_than_the_box_and_the_spreader)
{
    assert_verdict((Bounds[]){{{19, 0}, {21, 6}}, {{19, 9}, {21, 20}}}, 2, NULL);
    assert_verdict((Bounds[]){{{19, 0}, {21, 6}}, {{19, 8.3}, {21, 20}}}, 2, "too narrow");
}
END_TEST

START_TEST(a_hatch_must_be_wider_than_the_box)
{
    for (int wide = 0; wide < 2; wide++) {
        const double half = wide ? 3.25 : 2.9;
        const Bounds hold[] = {
            {{30, 0}, {31, 6}}, {{30, 6}, {40 - half, 7}}, {{40 + half, 6}, {55, 7}}};
        assert_verdict(hold, 3, wide ? NULL : "too narrow");
    }
}
END_TEST

START_TEST(a_tight_hold_is_entered_cleanly_in_a_gale)
{
    Drawing drawing = plain_move();
    draw(&drawing, "solid", (Bounds){{35, 0}, {36.75, 8}}, "");
    draw(&drawing, "solid", (Bounds){{43.25, 0}, {45, 8}}, "");
    set(&drawing, "wind", 2.5);
    Course *course = load(&drawing);
    for (Skill skill = SKILL_ACE; skill < SKILL_COUNT; skill++)
        assert_clean(&course->level, skill, "the hold");
    course_release(course);
}
END_TEST

START_TEST(a_cell_under_a_roof_is_reached_from_the_open_side)
{
    assert_verdict(&(Bounds){{30, 5}, {55, 6}}, 1, NULL);
}
END_TEST

RUN_TESTS("drawn tasks", random_tasks_are_done_cleanly, the_box_goes_over_the_wall_at_every_skill,
          a_wall_is_too_high_once_the_box_cannot_be_lifted_over_it,
          a_window_must_be_higher_than_the_box_and_the_spreader, a_hatch_must_be_wider_than_the_box,
          a_cell_under_a_roof_is_reached_from_the_open_side,
          a_tight_hold_is_entered_cleanly_in_a_gale)
