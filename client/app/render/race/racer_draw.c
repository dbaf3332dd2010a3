#include "client/app/render/race/racer_draw.h"

/* The figure's own coordinates: x is the way it faces, y is its up, and its radius is 1. */
typedef struct {
    const Frame *frame;
    const Figure *figure;
    Vec2 forward, up;
    double height; /* 1 at rest; it widens as it shortens */
} RacerPen;

static Vec2 to_world(const RacerPen *pen, double x, double y)
{
    const Vec2 along =
        vec_along(pen->figure->pose.pos, pen->forward, x / pen->height * RACER_RADIUS);
    return vec_along(along, pen->up, ((y + 1) * pen->height - 1) * RACER_RADIUS);
}

static void draw_ellipse(const RacerPen *pen, Vec2 at, Vec2 radii, Colour colour)
{
    const Vec2 squashed = {radii.x / pen->height, radii.y * pen->height};
    canvas_ellipse(pen->frame->canvas, to_world(pen, at.x, at.y), vec_scale(squashed, RACER_RADIUS),
                   pen->forward, colour_fade(colour, pen->figure->opacity));
}

static bool faces_travel(const Figure *figure, const Tuning *tuning)
{
    return tuning->tangent_steering > 0 && figure->pose.attached && vec_length(figure->vel) > 2;
}

void racer_draw_face_travel(Figure *figure, const Tuning *tuning)
{
    if (faces_travel(figure, tuning))
        figure->pose.facing_left =
            vec_cross(figure->vel, vec_sub(figure->pose.anchor, figure->pose.pos)) < 0;
}

/* It leans back from a wall, hangs from the rope, and otherwise leans into its travel. */
Vec2 racer_draw_up(const Figure *figure, const Tuning *tuning, int wall)
{
    const Vec2 lean = {clamp(figure->vel.x / 45, -0.5, 0.5), 1};
    const Vec2 rope = vec_unit(vec_sub(figure->pose.anchor, figure->pose.pos));
    if (wall != 0)
        return vec_unit((Vec2){-0.7 * wall, 1});
    if (faces_travel(figure, tuning))
        return vec_scale(vec_left(vec_unit(figure->vel)),
                         copysign(1, vec_cross(figure->vel, rope)));
    return vec_unit(figure->pose.attached ? vec_along(lean, rope, 0.9) : lean);
}

static void draw_scarf(const RacerPen *pen)
{
    enum { PIECES = 6 };
    const Figure *figure = pen->figure;
    const Vec2 droop = vec_along((Vec2){0, -2}, pen->forward, -4);
    const Vec2 stream = vec_sub(droop, figure->vel);
    const Vec2 way = vec_unit(stream);
    const double length = 0.45 + vec_length(stream) * 0.045;
    const Vec2 knot = to_world(pen, -0.6, -0.25);
    Vec2 last = knot;
    for (int i = 1; i <= PIECES; i++) {
        const double share = (double)i / PIECES;
        const double flutter = 0.1 * length * share * sin(pen->frame->now * 14 - share * 6);
        const Vec2 next = vec_along(vec_along(knot, way, length * share), vec_left(way), flutter);
        canvas_line(pen->frame->canvas, last, next, lerp(0.26, 0.1, share),
                    colour_fade(palette.danger, figure->opacity));
        last = next;
    }
}

static void draw_boots(const RacerPen *pen)
{
    const Figure *figure = pen->figure;
    const bool running = !figure->pose.attached && fabs(figure->vel.y) < 0.5;
    const double stride = running ? min_real(fabs(figure->vel.x) / 8, 1) : 0;
    for (int side = -1; side <= 1; side += 2) {
        const double phase = figure->pose.pos.x * 2.2;
        const Vec2 at = {side * lerp(figure->braced ? 0.9 : 0.42, 0.65 * sin(phase), stride),
                         -0.84 + 0.2 * stride * max_real(side * cos(phase), 0)};
        draw_ellipse(pen, at, (Vec2){0.38, 0.22}, colour_mix(figure->colour, palette.shade, 0.6));
    }
}

static void draw_crossed_eyes(const RacerPen *pen)
{
    for (int eye = 0; eye < 2; eye++)
        for (int slant = -1; slant <= 1; slant += 2)
            canvas_line(pen->frame->canvas, to_world(pen, 0.6 * eye - 0.2, -0.2 * slant),
                        to_world(pen, 0.6 * eye + 0.2, 0.2 * slant), 0.07,
                        colour_fade(palette.shade, pen->figure->opacity));
}

static void draw_face(const RacerPen *pen)
{
    if (pen->figure->down) {
        draw_crossed_eyes(pen);
        return;
    }
    if (pen->figure->bot) {
        draw_ellipse(pen, (Vec2){0.35, 0.02}, (Vec2){0.58, 0.24}, palette.shade);
        draw_ellipse(pen, (Vec2){0.52, 0.02}, (Vec2){0.2, 0.08}, palette.good);
        return;
    }
    const double openness = fmod(pen->frame->now, 3.7) < 0.12 ? 0.15 : 1;
    const double gaze = clamp(pen->figure->vel.y / 150, -0.1, 0.1);
    for (int eye = 0; eye < 2; eye++) {
        const double x = 0.08 + 0.52 * eye;
        draw_ellipse(pen, (Vec2){x, 0}, (Vec2){0.24, 0.3 * openness}, palette.ink);
        draw_ellipse(pen, (Vec2){x + 0.08, gaze}, (Vec2){0.11, 0.17 * openness}, palette.shade);
    }
}

static void draw_hat(const RacerPen *pen)
{
    enum { POINTS = 9 };
    Vec2 dome[POINTS];
    for (int i = 0; i < POINTS; i++) {
        const double angle = PI * i / (POINTS - 1);
        dome[i] = to_world(pen, 0.92 * cos(angle), 0.45 + 0.72 * sin(angle));
    }
    canvas_polygon(pen->frame->canvas, dome, POINTS,
                   colour_fade(palette.ink, pen->figure->opacity));
    draw_ellipse(pen, (Vec2){0.16, 0.45}, (Vec2){1.16, 0.1},
                 colour_mix(palette.ink, palette.muted, 0.5));
}

void racer_draw(const Frame *frame, const Figure *figure)
{
    const Pose *pose = &figure->pose;
    if (!bounds_overlap(canvas_visible(frame->canvas), bounds_around(pose->pos, 3)))
        return;

    const Vec2 up = figure->up;
    const double stretch = min_real(fabs(figure->vel.y) / 200, 0.12);
    const RacerPen pen = {frame, figure, vec_scale(vec_left(up), pose->facing_left ? 1 : -1), up,
                          1 + stretch - figure->squash};
    draw_scarf(&pen);
    draw_ellipse(&pen, (Vec2){0, 0}, (Vec2){1.2, 1.2}, colour_fade(palette.shade, figure->opacity));
    draw_ellipse(&pen, (Vec2){0, 0}, (Vec2){1, 1}, figure->colour);
    draw_boots(&pen);
    draw_face(&pen);
    draw_hat(&pen);
}
