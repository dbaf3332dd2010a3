#include "tests/support/racing.h"

Sketch *sketch_with_floor(void)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-500, -1}, {500, 0}});
    return sketch;
}

Race race_launched(const Level *level, Vec2 vel)
{
    Race race;
    race_start(&race, level);
    race.racers[0].body.vel = vel;
    return race;
}

void race_hold(Race *race, Input input, uint32_t ticks, const Level *level)
{
    for (uint32_t i = 0; i < ticks; i++)
        race_step(race, input_alone(input), level);
}
