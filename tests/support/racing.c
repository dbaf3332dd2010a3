#include "tests/support/racing.h"

Sketch *sketch_with_floor(void)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-500, -1}, {500, 0}});
    return sketch;
}

Racer racer_launched(const Level *level, Vec2 vel)
{
    Racer racer;
    racer_start(&racer, level);
    racer.body.vel = vel;
    return racer;
}

void racer_hold(Racer *racer, Input input, uint32_t ticks, const Level *level)
{
    for (uint32_t i = 0; i < ticks; i++)
        racer_step(racer, input, level);
}
