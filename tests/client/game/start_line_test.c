#include "client/game/start_line.h"
#include "tests/support/sketch.h"
#include "tests/support/suite.h"

static Course course;
static Scene scene;

/* The start is at x = 0, on a ledge from `left` to `right` with a wall at its left end. */
static void open_ledge(double left, double right)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{left, -2}, {right, 0}});
    sketch_box(sketch, ROLE_SOLID, (Bounds){{left - 1, -2}, {left, 8}});
    sketch_box(sketch, ROLE_FINISH, (Bounds){{90, 0}, {92, 8}});
    course.level = sketch_finish(sketch, KIT_CLASSIC, (Vec2){0, RACER_RADIUS});
}

static void arrange(int count, Vec2 pos, Phase phase, double tick)
{
    scene = (Scene){.course = &course, .tick = tick, .rival_count = count};
    for (int i = 0; i < count; i++)
        scene.rivals[i] = (Rival){.who.slot = (uint16_t)(40 - i), .pose.pos = pos};
    start_line_arrange(&scene, &(Round){.phase = phase, .heat_start = 1000});
}

START_TEST(rivals_stand_opaque_and_clear_of_each_other_and_of_the_player)
{
    open_ledge(-20, 20);
    arrange(8, course.level.geometry.start, PHASE_COUNTDOWN, 900);
    for (int i = 0; i < scene.rival_count; i++) {
        const double x = scene.rivals[i].pose.pos.x;
        ck_assert_double_eq(scene.rivals[i].lined_up, 1);
        ck_assert_double_gt(fabs(x), 2 * RACER_RADIUS);
        for (int k = 0; k < i; k++)
            ck_assert_double_gt(fabs(x - scene.rivals[k].pose.pos.x), 2 * RACER_RADIUS);
    }
    level_destroy(&course.level);
}
END_TEST

START_TEST(nobody_is_put_in_a_wall_or_over_an_edge)
{
    open_ledge(-3, 5);
    arrange(8, course.level.geometry.start, PHASE_COUNTDOWN, 900);
    int placed = 0;
    for (int i = 0; i < scene.rival_count; i++) {
        ck_assert_double_gt(scene.rivals[i].pose.pos.x, -3 + RACER_RADIUS);
        ck_assert_double_lt(scene.rivals[i].pose.pos.x, 5);
        placed += scene.rivals[i].lined_up > 0;
    }
    ck_assert(placed >= 3 && placed < 8);
    level_destroy(&course.level);
}
END_TEST

START_TEST(away_from_the_start_and_once_the_heat_is_going_rivals_are_where_they_are)
{
    open_ledge(-20, 20);
    arrange(1, (Vec2){30, 4}, PHASE_WARMUP, 500);
    ck_assert_double_eq(scene.rivals[0].pose.pos.x, 30);
    arrange(1, course.level.geometry.start, PHASE_HEAT, 1000 + 3 * TICK_HZ);
    ck_assert_double_eq(scene.rivals[0].pose.pos.x, 0);
    ck_assert_double_eq(scene.rivals[0].lined_up, 0);
    level_destroy(&course.level);
}
END_TEST

RUN_TESTS("start_line", rivals_stand_opaque_and_clear_of_each_other_and_of_the_player,
          nobody_is_put_in_a_wall_or_over_an_edge,
          away_from_the_start_and_once_the_heat_is_going_rivals_are_where_they_are)
