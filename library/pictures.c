#include "library/pictures.h"

#include "library/present_level.h"
#include "shared/sim/crane/site.h"

static const Paint role_paints[ROLE_COUNT] = {
    [ROLE_SOLID] = PAINT_SOLID, [ROLE_SLICK] = PAINT_SLICK,     [ROLE_HAZARD] = PAINT_HAZARD,
    [ROLE_ANCHOR] = 0xf5d90aff, [ROLE_CHECKPOINT] = 0x6e9fff44, [ROLE_FINISH] = PAINT_GOAL};
static const Paint cargo_paint = 0xc2633aff, device_paint = 0xb58cf044;

static void paint_box(const Painter *painter, const ShipPose *ship, const BoxPlace *place,
                      Vec2 size, Paint paint)
{
    const Vec2 base = place->aboard ? ship_point(ship, place->base) : place->base;
    painter_rectangle(painter, box_bounds(base, (Vec2){size.x - 0.1, size.y - 0.05}), paint);
}

/* As a fan of triangles, since a shape may have any number of corners. */
static void paint_ship_shape(const Painter *painter, const ShipPose *ship, const Shape *shape)
{
    for (uint32_t i = 2; i < shape->corner_count; i++) {
        const Vec2 points[] = {shape->corners[0].pos, shape->corners[i - 1].pos,
                               shape->corners[i].pos};
        Corner corners[3];
        Shape triangle = {bounds_around(ship_point(ship, points[0]), 0), corners,
                          .corner_count = 3};
        for (int k = 0; k < 3; k++) {
            const Vec2 from = ship_point(ship, points[k]);
            const Vec2 to = ship_point(ship, points[(k + 1) % 3]);
            const Vec2 normal = vec_left(vec_unit(vec_sub(from, to)));
            /* Half a pixel of overlap hides the seams. */
            corners[k] = (Corner){vec_along(from, normal, 0.5 / painter->scale), normal, 0};
            triangle.bounds = bounds_union(triangle.bounds, bounds_around(from, 0));
        }
        painter_shape(painter, &triangle, PAINT_SLICK);
    }
}

static void paint_site(const Painter *painter, const Crane *crane, const Level *level)
{
    const ShipPose ship = crane_ship(crane, level);
    const SiteShapes shapes = site_shapes(level);
    for (const Shape *shape = shapes.items; shape < shapes.items + shapes.count; shape++) {
        if (shape->role == ROLE_ABOARD)
            paint_ship_shape(painter, &ship, shape);
        else
            painter_shape(painter, shape, role_paints[shape->role]);
    }
    const TaskBox *live = crane_box(crane, level);
    paint_box(painter, &ship, &live->cell, live->size, PAINT_GOAL);
    for (uint32_t box = 0; box < level->task.box_count; box++) {
        const BoxPlace *place = site_box_place(crane, level, box);
        if (place)
            paint_box(painter, &ship, place, level->task.boxes[box].size, cargo_paint);
    }
}

void picture_of_crane(Painter *painter, const RunState *state, const Level *level)
{
    const Crane *crane = &state->crane;
    const Boom *boom = &level->task.boom;
    const Bounds site = site_bounds(level);
    const Vec2 margin = {3, 3};
    painter_begin(painter, (Bounds){vec_sub(site.min, margin), vec_add(site.max, margin)});
    paint_site(painter, crane, level);

    const Vec2 trolley = {crane->trolley_x, boom->y};
    const Vec2 load = crane_load(crane, level);
    const Vec2 size = {crane_width(crane, level), crane_depth(crane, level)};
    painter_rectangle(painter,
                      (Bounds){{boom->min_x - 1, boom->y}, {boom->max_x + 1, boom->y + 0.8}},
                      PAINT_SOLID);
    painter_line(painter, trolley, load, 0.06, PAINT_ROPE);
    painter_rectangle(painter, bounds_around(trolley, 0.7), PAINT_PLAYER);
    if (crane->carrying)
        painter_rectangle(painter, box_bounds((Vec2){load.x, load.y - size.y}, size), cargo_paint);
    painter_rectangle(painter, box_bounds(load, (Vec2){size.x, 0.35}), PAINT_PLAYER);
}

static void paint_geometry(const Painter *painter, const Geometry *geometry)
{
    const Bounds near =
        bounds_around(painter->centre, (painter->width + painter->height) / painter->scale / 2);
    uint32_t cursor = 0;
    for (const Shape *shape; (shape = geometry_next(geometry, ROLES_ALL, near, &cursor));)
        painter_shape(painter, shape, role_paints[shape->role]);
}

static void paint_rope(const Painter *painter, const Wrap *wraps, int count, Vec2 from, Vec2 to)
{
    for (int i = 0; i <= count; i++) {
        const Vec2 next = i < count ? wraps[i].pivot : to;
        painter_line(painter, from, next, 0.06, PAINT_ROPE);
        from = next;
    }
}

static void paint_props(const Painter *painter, const Props *props, const PropLayout *layout)
{
    for (const Tie *tie = props->ties; tie < props->ties + props->tie_count; tie++)
        paint_rope(painter, NULL, 0, props->bodies[tie->from].pos,
                   tie->to == NO_PROP ? (Vec2){tie->x, tie->y} : props->bodies[tie->to].pos);
    for (int i = 0; i < layout->prop_count; i++)
        painter_line(painter, props->bodies[i].pos, props->bodies[i].pos, layout->props[i].radius,
                     cargo_paint);
}

static void paint_racer(const Painter *painter, const Race *race, int seat, const Level *level)
{
    const Racer *racer = &race->racers[seat];
    const Vec2 pos = racer->body.pos;
    if (racer->body.attached) {
        paint_rope(painter, racer->rope.wraps, racer->rope.wrap_count, racer_hook_point(racer),
                   racer->body.anchor);
        paint_rope(painter, NULL, 0, racer->body.anchor, pos);
    }
    if (seat + 1 < level_seats(level) && level->tuning.team_rope > 0)
        paint_rope(painter, race->team_ropes[seat].wraps, race->team_ropes[seat].wrap_count, pos,
                   race->racers[seat + 1].body.pos);
    painter_line(painter, pos, pos, RACER_RADIUS, PAINT_PLAYER);
}

void picture_of_race(Painter *painter, const RunState *state, const Level *level)
{
    const Race *race = &state->race;
    painter_begin(painter, bounds_around(race->racers[0].body.pos, 18));
    for (int i = 0; i < level->devices.count; i++) {
        const Geometry *own = &level->devices.items[i].geometry;
        for (uint32_t k = 0; k < own->shape_count; k++)
            painter_shape(painter, &own->shapes[k], device_paint);
    }
    PresentLevel present;
    paint_geometry(painter, present_geometry(&present, race, level));
    paint_props(painter, &race->props, &level->layout);
    for (int seat = 0; seat < level_seats(level); seat++)
        paint_racer(painter, race, seat, level);
}
