#include "tests/support/playroom.h"

#include "shared/base/memory.h"
#include "shared/sim/random.h"

Level playroom_create(Kit kit, uint64_t seed)
{
    Random random = {seed};
    Sketch *sketch = geometry_builder_create();
    /* Lines, because a body forced through one would not be pushed back. */
    sketch_box(sketch, ROLE_SOLID, (Bounds){{0, 0}, {20, 0}});
    sketch_box(sketch, ROLE_SOLID, (Bounds){{0, 14}, {20, 14}});
    sketch_box(sketch, ROLE_SOLID, (Bounds){{0, 0}, {0, 14}});
    sketch_box(sketch, ROLE_SLICK, (Bounds){{20, 0}, {20, 14}});
    sketch_polygon(sketch, ROLE_SOLID,
                   (Vec2[]){{14, 0}, {20, 0}, {20, random_between(&random, 1, 3)}}, 3);
    sketch_turned_box(sketch, ROLE_SOLID, (Vec2){11, 8}, (Vec2){4, 0.5},
                      random_between(&random, 0, 180));
    sketch_anchor(sketch, (Vec2){random_between(&random, 4, 16), 12});
    sketch_box(sketch, ROLE_FINISH, (Bounds){{30, 0}, {31, 14}});
    Level level = sketch_finish(sketch, kit, (Vec2){2, 1});

    const PropDraft props[] = {
        {PROP_ROCK, .pos = {6, 1}},
        {PROP_BALLOON, .pos = {6, 5}},
        {PROP_BALLOON, .pos = {16, 7}},
        {PROP_BALL, .pos = {10, 3}},
        {PROP_BALL, {17, 11}, .radius = 0.25},
    };
    const TieDraft ties[] = {{.ends = {{6, 1}, {6, 5}}}, {{{17, 11}, {17, 14}}, .length = 9}};
    level_furnish(&level, props, COUNT_OF(props), ties, COUNT_OF(ties));
    return level;
}

Level playroom_with_doors(Kit kit, uint64_t seed)
{
    static const DeviceSketch devices[] = {
        {DEVICE_PLATE, "low", {{1, 0}, {3, 0.2}}, {0}},
        {DEVICE_PLATE, "high", {{9, 0}, {12, 0.2}}, {[PARAMETER_WEIGHT] = 2}},
        {DEVICE_PLATE, "high", {{4, 0}, {5, 0.2}}, {0}},
        {DEVICE_DOOR, "low", {{7.5, 0}, {8, 1.5}}, {[PARAMETER_HOLD] = 0.5}},
        {DEVICE_DOOR, "high", {{3, 3}, {5, 3.5}}, {0}},
        {DEVICE_DOOR,
         "low",
         {{5.5, 6}, {9, 6.5}},
         {[PARAMETER_HOLD] = 1, [PARAMETER_INVERTED] = 1}},
    };
    Level level = playroom_create(kit, seed);
    level_tune(&level, "seats", 3);
    level_tune(&level, "wrap", 1);
    level_equip(&level, devices, COUNT_OF(devices));
    return level;
}

Level playroom_with_devices(Kit kit, uint64_t seed)
{
    static const DeviceSketch devices[] = {
        {DEVICE_DOOR, "gate", {{12, 3}, {12.5, 6}}, {0}},
        {DEVICE_CRUMBLE, "", {{1, 4}, {4, 4.5}}, {[PARAMETER_DELAY] = 0.3, [PARAMETER_HOLD] = 1}},
        {DEVICE_CRUMBLE, "", {{7, 10}, {9, 11}}, {[PARAMETER_DELAY] = 0.5}},
        {DEVICE_SPRING,
         "",
         {{8, 0}, {9, 0.3}},
         {[PARAMETER_SPEED] = 20, [PARAMETER_DIRECTION] = 70}},
        {DEVICE_BOOSTER,
         "",
         {{11, 0}, {13, 1}},
         {[PARAMETER_SPEED] = 18, [PARAMETER_DIRECTION] = 180}},
        {DEVICE_WIND,
         "",
         {{14, 1}, {17, 9}},
         {[PARAMETER_STRENGTH] = 40, [PARAMETER_DIRECTION] = 100}},
        {DEVICE_SWITCH, "gate", {{5, 0}, {6, 1}}, {[PARAMETER_HOLD] = 0.5}},
        {DEVICE_PORTAL, "pair", {{0, 0}, {1.2, 2}}, {[PARAMETER_DIRECTION] = 360}},
        {DEVICE_PORTAL, "pair", {{17, 5}, {19, 6}}, {[PARAMETER_DIRECTION] = 120}},
        {DEVICE_ZONE, "", {{3, 0}, {8, 9}}, {0}},
    };
    Level level = playroom_create(kit, seed);
    level_tune(&level, "seats", 2);
    level_equip(&level, devices, COUNT_OF(devices));
    level_tune_zone(&level, "gravity", 12);
    level_tune_zone(&level, "run_speed", 6);
    return level;
}

Level playroom_with_moving_parts(Kit kit, uint64_t seed)
{
    static const DeviceSketch plate = {
        .kind = DEVICE_PLATE, .channel = "", .box = {{1, 0}, {5, 0.2}}};
    static const MovingSketch parts[] = {
        {ROLE_SOLID, {{4, -1}, {7, -0.5}}, .motion = {{{0, 0}, {0, 6}, {3, 9}}, 3, .period = 7}},
        {ROLE_SLICK, {{12, 0}, {13, 2}}, .motion = {{{0, 0}, {9, 0}}, 2, .period = 5}},
        {ROLE_SOLID, {{1, 6}, {5, 6.4}}, {.spin = -100, .pivot = {3, 6.2}}, .driven = true},
        {ROLE_HAZARD, {{17, 8}, {18, 9}}, .motion = {.spin = 70, .pivot = {16, 8}}},
        {ROLE_ANCHOR, {{8, 5}, {8, 5}}, .motion = {.spin = 90, .pivot = {10, 8}}},
        {ROLE_ANCHOR,
         {{2, 10}, {2, 10}},
         .motion = {{{0, 0}, {25, 2}, {8, -8}}, 3, true, .period = 9}},
    };
    Level level = playroom_create(kit, seed);
    level_tune(&level, "wrap", 1);
    level_equip(&level, &plate, 1);
    level_animate(&level, parts, COUNT_OF(parts));
    return level;
}

Level playroom_with_moving_parts_for_two(Kit kit, uint64_t seed)
{
    Level level = playroom_with_moving_parts(kit, seed);
    level_tune(&level, "seats", 2);
    return level;
}
