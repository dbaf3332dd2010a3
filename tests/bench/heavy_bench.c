/* The slowest tick on levels that are built to be slow, and are just under TICK_COST_MAX. */
#include "shared/base/memory.h"
#include "shared/course/tick_cost.h"
#include "shared/sim/race/race.h"
#include "tests/support/sketch.h"

#include <stdio.h>
#include <time.h>

enum { TICKS = 120, REPEATS = 3, COUNT_MAX = 40000 };

static Level hidden_anchors(int count)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-50, -1}, {50, 0}});
    for (int i = 0; i < count; i++) {
        sketch_anchor(sketch, (Vec2){i * 1e-4, 10});
        sketch_box(sketch, ROLE_SOLID, (Bounds){{i * 1e-4 - 10, 5}, {10, 6}});
    }
    return sketch_finish(sketch, KIT_CLASSIC, (Vec2){0, 0.5});
}

/* Each circle between the floors and the ceilings uses up all of its pushes. No map may start
 * them there, so this is an upper bound. */
static Level wedge(int count)
{
    Sketch *sketch = geometry_builder_create();
    for (int i = 0; i < count; i++) {
        sketch_polygon(sketch, ROLE_SOLID, (Vec2[]){{-50, 0}, {50 + i * 1e-4, 0}}, 2);
        sketch_polygon(sketch, ROLE_SOLID, (Vec2[]){{-50, 0.9}, {50 + i * 1e-4, 0.9}}, 2);
    }
    return sketch_finish(sketch, KIT_CLASSIC, (Vec2){0, 0.45});
}

static Level wedged_props(int count)
{
    Level level = wedge(count);
    level.layout.prop_count = PROPS_MAX;
    for (int i = 0; i < PROPS_MAX; i++)
        level.layout.props[i] = (PropDef){PROP_ROCK, {0.5 + i * 0.1, 0.45}, 0.5};
    return level;
}

static Level wedged_chain(int count)
{
    Level level = wedge(count);
    level.layout.prop_count = PROPS_MAX;
    level.layout.tie_count = TIES_MAX;
    for (int i = 0; i < PROPS_MAX; i++) {
        level.layout.props[i] = (PropDef){PROP_ROCK, {1 + i, 0.45}, 0.5};
        level.layout.ties[i] =
            (Tie){(PropIndex)i, (PropIndex)((i + 1) % PROPS_MAX), .length = 0.99F};
    }
    return level;
}

static int most_allowed(Level (*build)(int count))
{
    int low = 0;
    for (int high = COUNT_MAX; low + 1 < high;) {
        const int middle = (low + high) / 2;
        Level level = build(middle);
        *(tick_cost_check(&level, TICK_COST_MAX, &(Error){0}) ? &low : &high) = middle;
        level_destroy(&level);
    }
    return low;
}

static double slowest_tick_ms(const Level *level)
{
    Race race;
    race_start(&race, level);
    double slowest = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        const Race before = race;
        const Input input = {.move = tick % 40 < 20 ? AXIS_MAX : -AXIS_MAX,
                             .buttons = tick % 2 ? BUTTON_GRAPPLE : 0};
        double least = HUGE_VAL;
        for (int i = 0; i < REPEATS; i++) {
            race = before;
            const clock_t start = clock();
            race_step(&race, input_alone(input), level);
            least = min_real(least, (double)(clock() - start) * 1000 / CLOCKS_PER_SEC);
        }
        slowest = max_real(slowest, least);
    }
    return slowest;
}

int main(void)
{
    const struct {
        const char *name;
        Level (*build)(int count);
    } kinds[] = {{"hidden anchors", hidden_anchors},
                 {"wedged racer", wedge},
                 {"wedged props", wedged_props},
                 {"wedged chain", wedged_chain}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Level level = kinds[i].build(most_allowed(kinds[i].build));
        printf("%-16s %6u shapes %6.2f ms\n", kinds[i].name, level.geometry.shape_count,
               slowest_tick_ms(&level));
        level_destroy(&level);
    }
    return 0;
}
