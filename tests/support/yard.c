#include "tests/support/yard.h"

#include "shared/sim/random.h"
#include "shared/sim/trig.h"

enum { BAYS = 4, BAY_WIDTH = 30, HEIGHT = 24, BOULDER_CORNERS = 7 };

/* Separate statements, because C leaves the order within an initialiser open. */
static Vec2 somewhere(Random *random, Bounds area)
{
    const double x = random_between(random, area.min.x, area.max.x);
    const double y = random_between(random, area.min.y, area.max.y);
    return (Vec2){x, y};
}

/* Tiles with seams between them, a ramp, and a gap that is either bottomless or a hazard. */
static void lay_ground(Sketch *sketch, double left, bool bottomless)
{
    for (int tile = 0; tile < BAY_WIDTH; tile++)
        if (tile < 22 || tile >= 25)
            sketch_box(sketch, ROLE_SOLID, (Bounds){{left + tile, -1}, {left + tile + 1, 0}});
    sketch_polygon(sketch, ROLE_SOLID, (Vec2[]){{left + 8, 0}, {left + 13, 2}, {left + 15, 0}}, 3);
    if (!bottomless)
        sketch_turned_box(sketch, ROLE_HAZARD, (Vec2){left + 23.5, -2}, (Vec2){4, 1}, 10);
}

static void scatter(Sketch *sketch, double left, Random *random)
{
    const Bounds air = {{left + 6, 4}, {left + BAY_WIDTH - 6, 12}};
    for (int i = 0; i < 2; i++) {
        const Vec2 centre = somewhere(random, air);
        sketch_turned_box(sketch, i == 0 ? ROLE_SOLID : ROLE_SLICK, centre, (Vec2){5, 0.8},
                          random_between(random, 0, 180));
    }
    const Vec2 centre = somewhere(random, air);
    Vec2 boulder[BOULDER_CORNERS];
    for (int i = 0; i < BOULDER_CORNERS; i++)
        boulder[i] = vec_along(centre, trig_direction(random_between(random, -PI, PI)), 1.5);
    sketch_polygon(sketch, ROLE_SOLID, boulder, BOULDER_CORNERS);

    const Vec2 peg = somewhere(random, air);
    sketch_polygon(sketch, ROLE_SOLID, &peg, 1);
    const Vec2 peer_channel = somewhere(random, air);
    sketch_polygon(sketch, ROLE_SOLID,
                   (Vec2[]){peer_channel, {peer_channel.x + 3, peer_channel.y + 1}}, 2);
    for (int i = 0; i < 3; i++)
        sketch_anchor(sketch, somewhere(random, (Bounds){{left, 8}, {left + BAY_WIDTH, 14}}));
}

Level yard_create(Kit kit, uint64_t seed)
{
    return yard_of_length(kit, seed, BAYS);
}

Level yard_of_length(Kit kit, uint64_t seed, int bays)
{
    const double width = bays * BAY_WIDTH;
    Random random = {seed};
    Sketch *sketch = geometry_builder_create();
    for (int bay = 0; bay < bays; bay++) {
        const double left = bay * BAY_WIDTH;
        lay_ground(sketch, left, bay % 2 == 0);
        scatter(sketch, left, &random);
        if (bay > 0)
            sketch_checkpoint(sketch, bay, (Bounds){{left + 1, 0}, {left + 2, HEIGHT}});
    }
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-1, -1}, {0, HEIGHT}});
    sketch_box(sketch, ROLE_SLICK, (Bounds){{width, -1}, {width + 1, HEIGHT}});
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-1, HEIGHT}, {width + 1, HEIGHT + 1}});
    sketch_box(sketch, ROLE_FINISH, (Bounds){{width - 2, 0}, {width - 2, HEIGHT}});
    return sketch_finish(sketch, kit, (Vec2){2, 1});
}
