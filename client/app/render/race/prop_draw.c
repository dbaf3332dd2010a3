#include "client/app/render/race/prop_draw.h"

#include "shared/sim/trig.h"

/* A prop's own coordinates, in which its radius is 1. */
typedef struct {
    const Frame *frame;
    Vec2 pos, vel;
    double radius;
    double travel; /* to the right of where it began */
    Vec2 turn;     /* its own +x */
    uint16_t index;
} Toy;

static Vec2 place(const Toy *toy, Vec2 at)
{
    return vec_along(toy->pos, vec_rotate(at, toy->turn), toy->radius);
}

static void blob(const Toy *toy, Vec2 at, Vec2 radii, Colour colour)
{
    canvas_ellipse(toy->frame->canvas, place(toy, at), vec_scale(radii, toy->radius), toy->turn,
                   colour);
}

static void line(const Toy *toy, Vec2 from, Vec2 to, double width, Colour colour)
{
    canvas_line(toy->frame->canvas, place(toy, from), place(toy, to), width * toy->radius, colour);
}

/* The step knows no spin: a prop is turned as if it had rolled to where it is. */
static Toy rolled(Toy toy)
{
    toy.turn = trig_direction(-toy.travel / toy.radius);
    return toy;
}

static void facets(const Toy *toy, Vec2 centre, double size, Colour colour)
{
    enum { CORNERS = 9 };
    Vec2 corners[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        const double angle = 2 * PI * (i + 0.28 * sin(i * 2.4 + toy->index)) / CORNERS;
        corners[i] =
            vec_along(place(toy, vec_scale(trig_direction(angle), size)), centre, toy->radius);
    }
    canvas_polygon(toy->frame->canvas, corners, CORNERS, colour);
}

/* It sleeps until it is moved. */
static void draw_rock(const Toy *upright)
{
    const Toy toy = rolled(*upright);
    const Colour dark = colour_mix(palette.rock, palette.shade, 0.7);
    facets(&toy, (Vec2){0, 0}, 1.1, palette.shade);
    facets(&toy, (Vec2){0, 0}, 1.02, colour_mix(palette.rock, palette.shade, 0.3));
    facets(&toy, (Vec2){-0.08, 0.12}, 0.82, palette.rock);
    line(&toy, (Vec2){0.35, 0.88}, (Vec2){0.22, 0.6}, 0.05, dark);
    line(&toy, (Vec2){0.22, 0.6}, (Vec2){0.36, 0.45}, 0.04, dark);
    const bool awake = vec_length(toy.vel) > 1;
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 eye = {0.33 * side, 0.08};
        blob(&toy, eye, (Vec2){0.19, awake ? 0.21 : 0.04}, awake ? palette.ink : dark);
        if (awake)
            blob(&toy, eye, (Vec2){0.08, 0.08}, palette.shade);
    }
    blob(&toy, (Vec2){0, -0.35}, awake ? (Vec2){0.12, 0.15} : (Vec2){0.16, 0.04}, dark);
}

static void draw_balloon(const Toy *upright)
{
    Toy toy = *upright;
    toy.turn = trig_direction(clamp(-toy.vel.x / 12, -0.6, 0.6) +
                              0.07 * sin(toy.frame->now * 2 + toy.index));
    const Colour skin = palette_member(toy.index);
    const Colour dark = colour_mix(skin, palette.shade, 0.35);
    const Vec2 neck[] = {place(&toy, (Vec2){-0.6, -0.72}), place(&toy, (Vec2){0, -1.22}),
                         place(&toy, (Vec2){0.6, -0.72})};
    const Vec2 knot[] = {place(&toy, (Vec2){-0.17, -1.38}), place(&toy, (Vec2){0, -1.1}),
                         place(&toy, (Vec2){0.17, -1.38})};
    canvas_polygon(toy.frame->canvas, neck, 3, dark);
    canvas_polygon(toy.frame->canvas, knot, 3, dark);
    blob(&toy, (Vec2){0, 0}, (Vec2){0.98, 1.03}, dark);
    blob(&toy, (Vec2){-0.05, 0.07}, (Vec2){0.89, 0.94}, skin);
    blob(&toy, (Vec2){-0.42, 0.45}, (Vec2){0.15, 0.25}, colour_fade(palette.ink, 0.8));
}

static void draw_ball(const Toy *upright)
{
    enum { PANELS = 6, ARC = 6 };
    const Toy toy = rolled(*upright);
    blob(&toy, (Vec2){0, 0}, (Vec2){1.08, 1.08}, palette.shade);
    blob(&toy, (Vec2){0, 0}, (Vec2){1, 1}, palette.ink);
    for (int panel = 0; panel < PANELS; panel += 2) {
        Vec2 wedge[ARC + 2] = {toy.pos};
        for (int i = 0; i <= ARC; i++)
            wedge[i + 1] = place(&toy, trig_direction(2 * PI * (panel + (double)i / ARC) / PANELS));
        canvas_polygon(toy.frame->canvas, wedge, ARC + 2, palette.steel);
    }
    blob(&toy, (Vec2){0, 0}, (Vec2){0.22, 0.22}, palette.water);
    blob(upright, (Vec2){-0.38, 0.48}, (Vec2){0.26, 0.17}, colour_fade(palette.ink, 0.6));
}

void props_draw(const Frame *frame, const PropLayout *layout, const Props *props)
{
    static void (*const looks[PROP_KIND_COUNT])(const Toy *toy) = {
        [PROP_ROCK] = draw_rock, [PROP_BALLOON] = draw_balloon, [PROP_BALL] = draw_ball};
    for (PropIndex i = 0; i < layout->prop_count; i++) {
        const Prop *body = &props->bodies[i];
        const PropDef *plan = &layout->props[i];
        const Toy toy = {frame,  body->pos, body->vel, plan->radius, body->pos.x - plan->pos.x,
                         {1, 0}, i};
        looks[plan->kind](&toy);
    }
}
