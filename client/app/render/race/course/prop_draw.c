#include "client/app/render/race/course/prop_draw.h"

#include "shared/sim/trig.h"

/* A prop's own coordinates, in which its radius is 1. */
typedef struct {
    const Frame *frame;
    Vec2 pos, vel;
    double radius;
    double travel; /* to the right of where it began */
    Vec2 turn;     /* its own +x */
    uint16_t index;
} PropPen;

static Vec2 to_world(const PropPen *pen, Vec2 at)
{
    return vec_along(pen->pos, vec_rotate(at, pen->turn), pen->radius);
}

static void draw_ellipse(const PropPen *pen, Vec2 at, Vec2 radii, Colour colour)
{
    canvas_ellipse(pen->frame->canvas, to_world(pen, at), vec_scale(radii, pen->radius), pen->turn,
                   colour);
}

static void line(const PropPen *pen, Vec2 from, Vec2 to, double width, Colour colour)
{
    canvas_line(pen->frame->canvas, to_world(pen, from), to_world(pen, to), width * pen->radius,
                colour);
}

/* The simulation has no rotation, so a prop is turned as if it had rolled to where it is. */
static PropPen rolled(PropPen pen)
{
    pen.turn = trig_direction(-pen.travel / pen.radius);
    return pen;
}

static void facets(const PropPen *pen, Vec2 centre, double size, Colour colour)
{
    enum { CORNERS = 9 };
    Vec2 corners[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        const double angle = 2 * PI * (i + 0.28 * sin(i * 2.4 + pen->index)) / CORNERS;
        corners[i] =
            vec_along(to_world(pen, vec_scale(trig_direction(angle), size)), centre, pen->radius);
    }
    canvas_polygon(pen->frame->canvas, corners, CORNERS, colour);
}

/* The rock's face is asleep until it is moved. */
static void draw_rock(const PropPen *upright)
{
    const PropPen pen = rolled(*upright);
    const Colour dark = colour_mix(palette.rock, palette.shade, 0.7);
    facets(&pen, (Vec2){0, 0}, 1.1, palette.shade);
    facets(&pen, (Vec2){0, 0}, 1.02, colour_mix(palette.rock, palette.shade, 0.3));
    facets(&pen, (Vec2){-0.08, 0.12}, 0.82, palette.rock);
    line(&pen, (Vec2){0.35, 0.88}, (Vec2){0.22, 0.6}, 0.05, dark);
    line(&pen, (Vec2){0.22, 0.6}, (Vec2){0.36, 0.45}, 0.04, dark);
    const bool awake = vec_length(pen.vel) > 1;
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 eye = {0.33 * side, 0.08};
        draw_ellipse(&pen, eye, (Vec2){0.19, awake ? 0.21 : 0.04}, awake ? palette.ink : dark);
        if (awake)
            draw_ellipse(&pen, eye, (Vec2){0.08, 0.08}, palette.shade);
    }
    draw_ellipse(&pen, (Vec2){0, -0.35}, awake ? (Vec2){0.12, 0.15} : (Vec2){0.16, 0.04}, dark);
}

static void draw_balloon(const PropPen *upright)
{
    PropPen pen = *upright;
    pen.turn = trig_direction(clamp(-pen.vel.x / 12, -0.6, 0.6) +
                              0.07 * sin(pen.frame->now * 2 + pen.index));
    const Colour skin = palette_member(pen.index);
    const Colour dark = colour_mix(skin, palette.shade, 0.35);
    const Vec2 neck[] = {to_world(&pen, (Vec2){-0.6, -0.72}), to_world(&pen, (Vec2){0, -1.22}),
                         to_world(&pen, (Vec2){0.6, -0.72})};
    const Vec2 knot[] = {to_world(&pen, (Vec2){-0.17, -1.38}), to_world(&pen, (Vec2){0, -1.1}),
                         to_world(&pen, (Vec2){0.17, -1.38})};
    canvas_polygon(pen.frame->canvas, neck, 3, dark);
    canvas_polygon(pen.frame->canvas, knot, 3, dark);
    draw_ellipse(&pen, (Vec2){0, 0}, (Vec2){0.98, 1.03}, dark);
    draw_ellipse(&pen, (Vec2){-0.05, 0.07}, (Vec2){0.89, 0.94}, skin);
    draw_ellipse(&pen, (Vec2){-0.42, 0.45}, (Vec2){0.15, 0.25}, colour_fade(palette.ink, 0.8));
}

static void draw_ball(const PropPen *upright)
{
    enum { PANELS = 6, ARC = 6 };
    const PropPen pen = rolled(*upright);
    draw_ellipse(&pen, (Vec2){0, 0}, (Vec2){1.08, 1.08}, palette.shade);
    draw_ellipse(&pen, (Vec2){0, 0}, (Vec2){1, 1}, palette.ink);
    for (int panel = 0; panel < PANELS; panel += 2) {
        Vec2 wedge[ARC + 2] = {pen.pos};
        for (int i = 0; i <= ARC; i++)
            wedge[i + 1] =
                to_world(&pen, trig_direction(2 * PI * (panel + (double)i / ARC) / PANELS));
        canvas_polygon(pen.frame->canvas, wedge, ARC + 2, palette.steel);
    }
    draw_ellipse(&pen, (Vec2){0, 0}, (Vec2){0.22, 0.22}, palette.water);
    draw_ellipse(upright, (Vec2){-0.38, 0.48}, (Vec2){0.26, 0.17}, colour_fade(palette.ink, 0.6));
}

void prop_draw_all(const Frame *frame, const PropLayout *layout, const Props *props)
{
    static void (*const looks[PROP_KIND_COUNT])(const PropPen *pen) = {
        [PROP_ROCK] = draw_rock, [PROP_BALLOON] = draw_balloon, [PROP_BALL] = draw_ball};
    for (PropIndex i = 0; i < layout->prop_count; i++) {
        const Prop *body = &props->bodies[i];
        const PropDef *plan = &layout->props[i];
        const PropPen pen = {frame,  body->pos, body->vel, plan->radius, body->pos.x - plan->pos.x,
                             {1, 0}, i};
        looks[plan->kind](&pen);
    }
}
