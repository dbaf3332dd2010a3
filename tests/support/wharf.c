#include "tests/support/wharf.h"

#include "shared/course/task_settings.h"
#include "shared/sim/ticks.h"
#include "tests/support/sketch.h"

enum { SPELL_TICKS = 5 * TICK_HZ };

/* From `least`, in up to `count` steps of a quarter. */
static double quarters(Random *random, double least, uint32_t count)
{
    return least + 0.25 * random_below(random, count + 1);
}

static Level draw_site(Kit kit, Random *random)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SHORE, (Bounds){{-30, -8}, {4, 0}});
    sketch_box(sketch, ROLE_SHORE, (Bounds){{4, -8}, {18, 0}});
    sketch_polygon(sketch, ROLE_SHORE, (Vec2[]){{-20, 0}, {-4, 0}, {-20, 7}}, 3);
    sketch_box(sketch, ROLE_SHORE, (Bounds){{-14, 9}, {-4.5, 10}});
    sketch_box(sketch, ROLE_SHORE, (Bounds){{14, 0}, {14, quarters(random, 3, 12)}});
    sketch_box(sketch, ROLE_KEEP_OUT, (Bounds){{15, 0}, {18, 7}});
    sketch_box(sketch, ROLE_ABOARD, (Bounds){{19, -8}, {50, -1}});
    sketch_box(sketch, ROLE_ABOARD, (Bounds){{19, -1}, {22, 3}});
    sketch_box(sketch, ROLE_ABOARD, (Bounds){{30, -1}, {50, 2}});
    sketch_turned_box(sketch, ROLE_ABOARD, (Vec2){45, 5}, (Vec2){3, 9}, 20);
    return sketch_finish(sketch, kit, (Vec2){0, 0});
}

Level wharf_create(Kit kit, uint64_t seed)
{
    Random random = {seed};
    Level level = draw_site(kit, &random);
    CraneTask *task = &level.task;
    *task = task_blank();
    task->boom = (Boom){18, -10, 44};
    task->rope_min = 2;
    task->rope_max = 22;
    task->start_rope = 8;
    task->start_swing = quarters(&random, -10, 80);
    task->gust = 0.5;
    task->wind_delay = 2;
    task->ship.pivot = (Vec2){34, -2};
    task->ship.heave = quarters(&random, 0.25, 2);
    task->ship.roll = quarters(&random, 1, 8);
    const double width = quarters(&random, 3, 10);
    task_add_box(task, (TaskBox){{width, 2}, {{0, 2.5}, false}, {{26, -1}, true}});
    task_add_box(task, (TaskBox){{6, 2.5}, {{0, 0}, false}, {{26, 1}, true}});
    task_add_box(task, (TaskBox){{4, 3}, {{36, 2}, true}, {{8, 0}, false}});
    level_tune(&level, "wind", 0.25);
    level_tune(&level, "wind_seed", (double)seed);
    return level;
}

Input wharf_input(const Crane *crane, const Level *level, Masher *masher)
{
    const Input mashed = masher_next(masher);
    if (hash_mix(crane->progress.ticks / SPELL_TICKS, crane->strikes / 4) % 4 == 0)
        return (Input){.move = mashed.move, .reel = mashed.reel};
    const Vec2 goal = crane_goal(crane, level);
    const Vec2 load = crane_load(crane, level);
    const double to_go = goal.x - load.x;
    const bool over = fabs(to_go) < 0.8 && !crane->struck;
    const double height = over ? goal.y - 1 : 12;
    const double speed = clamp(0.4 * to_go, -4, 4) + 1.2 * (load.x - crane->trolley_x);
    const bool may_travel = fabs(to_go) < 2 || load.y > 10;
    const double move = may_travel ? speed / level->tuning.crane.trolley_speed : 0;
    return (Input){.move = (int8_t)(AXIS_MAX * clamp(move, -1, 1)),
                   .reel = (int8_t)(AXIS_MAX * clamp((load.y - height) / 6, -1, 1))};
}
