#include "client/app/render/race/racer_draw.h"

#include "client/app/render/race/hat_draw.h"

static const Colour denim = {52, 78, 140, 255};
static const Colour leaf = {52, 150, 84, 255};

Colour racer_colour(const PlayerInfo *who, bool own)
{
    if (who->outfit.dye == DYE_AMBER || (who->outfit.dye == DYE_AUTOMATIC && own))
        return palette.accent;
    if (who->outfit.dye == DYE_CORAL)
        return (Colour){255, 138, 104, 255};
    if (who->outfit.dye == DYE_COBALT)
        return (Colour){116, 146, 255, 255};
    return palette_member(who->outfit.dye == DYE_AUTOMATIC ? who->slot
                                                           : (uint16_t)(who->outfit.dye - DYE_SKY));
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

void racer_draw_duck(Figure *figure, const Geometry *geometry)
{
    const double hat_top = 1.05; /* above the centre, for a low hat */
    const Hit ceiling = geometry_cast(geometry, ROLES_BLOCKING,
                                      &(Cast){figure->pose.pos, figure->up, .range = hat_top});
    if (ceiling.shape)
        figure->duck =
            (hat_top - max_real(ceiling.distance, RACER_RADIUS)) / (hat_top + RACER_RADIUS);
}

static bool is_on_foot(const Figure *figure)
{
    return !figure->pose.attached && fabs(figure->vel.y) < 0.5;
}

/* -1..1: how far forward the near leg is. */
static double stride_of(const Figure *figure)
{
    return is_on_foot(figure) ? min_real(fabs(figure->vel.x) / 8, 1) * sin(figure->pose.pos.x * 2.2)
                              : 0;
}

static void draw_scarf(const FigurePen *pen, const Figure *figure, Colour colour)
{
    const int pieces = figure->plain ? 2 : 6;
    const Vec2 droop = vec_along((Vec2){0, -2}, pen->forward, -4);
    const Vec2 stream = vec_sub(droop, figure->vel);
    const Vec2 way = vec_unit(stream);
    const double length = 0.45 + vec_length(stream) * 0.045;
    const Vec2 knot = figure_pen_to_world(pen, (Vec2){-0.75, 0.1});
    Vec2 last = knot;
    for (int i = 1; i <= pieces; i++) {
        const double share = (double)i / pieces;
        const double flutter = 0.1 * length * share * sin(pen->now * 14 - share * 6);
        const Vec2 next = vec_along(vec_along(knot, way, length * share), vec_left(way), flutter);
        canvas_line(pen->canvas, last, next, lerp(0.22, 0.1, share),
                    colour_fade(colour, pen->opacity));
        last = next;
    }
}

/* They run on the ground, and trail behind in the air. */
static void draw_legs(const FigurePen *pen, const Figure *figure)
{
    const bool frog = figure->kit == KIT_TONGUE;
    const Colour boot = frog ? palette.tongue : figure->kit == KIT_TENDRIL ? leaf : palette.bronze;
    const double running = is_on_foot(figure) ? min_real(fabs(figure->vel.x) / 8, 1) : 0;
    const double drag =
        is_on_foot(figure) ? 0 : clamp(vec_dot(figure->vel, pen->forward) / 30, -0.5, 0.5);
    for (int side = -1; side <= 1; side += 2) {
        const double lift = 0.3 * running * max_real(side * cos(figure->pose.pos.x * 2.2), 0);
        const double apart =
            (figure->braced ? 0.75 : 0.4) * (1 - running) + 0.6 * stride_of(figure);
        const Vec2 foot = {side * apart - drag, -1 + lift + 0.25 * side * drag};
        figure_pen_line(pen, (Vec2){0.32 * side, -0.3}, (Vec2){foot.x, foot.y + 0.15}, 0.26,
                        colour_mix(figure->colour, palette.shade, 0.25));
        figure_pen_dome(pen, (Vec2){foot.x + 0.1, foot.y},
                        frog ? (Vec2){0.42, 0.2} : (Vec2){0.34, 0.3}, boot);
    }
}

static bool holds_rope(const Figure *figure)
{
    return figure->pose.attached && figure->kit != KIT_TONGUE;
}

/* `side` is 1 for the hand in front, and -1 for the one behind. */
static Vec2 hand_place(const FigurePen *pen, const Figure *figure, int side)
{
    const double beat = sin(pen->now * 12);
    if (figure->emote == EMOTE_WAVE && side > 0)
        return (Vec2){1.55 + 0.3 * beat, 1.35};
    if (holds_rope(figure)) {
        const Vec2 rope = vec_sub(figure->pose.anchor, figure->pose.pos);
        const double reach = min_real(1.2 + 0.11 * side, vec_length(rope));
        return figure_pen_from_world(pen, vec_along(figure->pose.pos, vec_unit(rope), reach));
    }
    if (figure->emote == EMOTE_CHEER)
        return (Vec2){1.45 * side, 1.6 + 0.2 * beat};
    if (figure->emote == EMOTE_LAUGH)
        return (Vec2){0.62 * side, -0.15 + 0.06 * beat};
    if (figure->braced)
        return (Vec2){0.75 + 0.2 * side, -0.05};
    if (!is_on_foot(figure))
        return (Vec2){1.3 * side, clamp(0.5 - figure->vel.y / 14, -0.2, 1.4) + 0.1 * side * beat};
    return (Vec2){side * (1 - 0.5 * fabs(stride_of(figure))) - 0.4 * side * stride_of(figure),
                  -0.35};
}

/* An arm bows outwards, so that it goes round the head. */
static void draw_arm(const FigurePen *pen, const Figure *figure, int side, Vec2 hand)
{
    const int pieces = figure->plain ? 2 : 5;
    const Vec2 shoulder = {0.8 * side, 0.2};
    const Vec2 elbow = {side * (holds_rope(figure) ? 1.9 : 1.25),
                        lerp(shoulder.y, hand.y, holds_rope(figure) ? 0.6 : 0.3)};
    const Colour colour = figure->kit == KIT_TENDRIL
                              ? palette.tendril
                              : colour_mix(figure->colour, palette.shade, 0.15);
    Vec2 last = shoulder;
    for (int i = 1; i <= pieces; i++) {
        const double share = (double)i / pieces;
        const Vec2 next =
            vec_lerp(vec_lerp(shoulder, elbow, share), vec_lerp(elbow, hand, share), share);
        figure_pen_line(pen, last, vec_lerp(last, next, 1.08), 0.2, colour);
        last = next;
    }
}

/* Dungarees, a skirt of leaves or a frog's pale belly. A crane's driver wears orange. */
static void draw_clothes(const FigurePen *pen, const Figure *figure)
{
    if (figure->kit == KIT_TONGUE) {
        figure_pen_ellipse(pen, (Vec2){0.12, -0.18}, (Vec2){0.58, 0.36}, palette.rope);
    } else if (figure->kit == KIT_TENDRIL) {
        figure_pen_dome(pen, (Vec2){0, 0}, (Vec2){0.86, -0.56}, leaf);
        for (int i = -2; i <= 2 && !figure->plain; i++)
            figure_pen_triangle(pen, (Vec2){0.33 * i - 0.22, 0}, (Vec2){0.33 * i + 0.22, 0},
                                (Vec2){0.46 * i, -0.72 + 0.05 * i * i},
                                i % 2 ? leaf : palette.tendril);
    } else {
        figure_pen_dome(pen, (Vec2){0, 0}, (Vec2){0.86, -0.58},
                        figure->kit == KIT_CRANE ? palette.steel : denim);
    }
    for (int i = 0; i < figure->pips; i++)
        figure_pen_disc(pen, (Vec2){0.36 * (i - (figure->pips - 1) / 2.0), -0.26}, 0.12,
                        figure->kit == KIT_TONGUE ? palette.shade : palette.ink);
}

static void draw_eye(const FigurePen *pen, const Figure *figure, Vec2 at)
{
    const bool blinking = fmod(pen->now + figure->colour.g / 50.0, 3.7) < 0.12;
    const bool glad = figure->emote == EMOTE_CHEER || figure->emote == EMOTE_LAUGH;
    if (figure->down) {
        for (int slant = -1; slant <= 1; slant += 2)
            figure_pen_line(pen, (Vec2){at.x - 0.18, at.y - 0.18 * slant},
                            (Vec2){at.x + 0.18, at.y + 0.18 * slant}, 0.11, palette.shade);
    } else if (glad || blinking || figure->emote == EMOTE_CRY) {
        for (int side = -1; side <= 1; side += 2)
            figure_pen_line(pen, (Vec2){at.x + 0.2 * side, at.y - 0.05},
                            (Vec2){at.x - 0.02 * side, at.y + (glad ? 0.12 : -0.12)}, 0.1,
                            figure->bot ? palette.good : palette.shade);
    } else if (figure->bot) {
        figure_pen_ellipse(pen, at, (Vec2){0.12, 0.15}, palette.good);
    } else {
        const Vec2 pupil = {at.x + 0.07, at.y + clamp(figure->vel.y / 150, -0.1, 0.1)};
        figure_pen_ellipse(pen, at, (Vec2){0.26, 0.31}, palette.ink);
        figure_pen_ellipse(pen, pupil, (Vec2){0.14, 0.19}, palette.shade);
        if (!figure->plain)
            figure_pen_disc(pen, (Vec2){pupil.x + 0.05, pupil.y + 0.07}, 0.04, palette.ink);
    }
}

/* It smiles, grins at speed, and gapes in a long fall. */
static void draw_mouth(const FigurePen *pen, const Figure *figure)
{
    const Vec2 at = {0.28, 0.42};
    const double width = figure->kit == KIT_TONGUE ? 0.46 : 0.24;
    const bool licking = figure->kit == KIT_TONGUE && figure->pose.attached;
    if (figure->down || figure->emote == EMOTE_CRY) {
        figure_pen_dome(pen, (Vec2){at.x, at.y - 0.2}, (Vec2){width, 0.2}, palette.shade);
    } else if (!figure->pose.attached && figure->vel.y < -18) {
        figure_pen_ellipse(pen, (Vec2){at.x, at.y - 0.1}, (Vec2){0.14, 0.18}, palette.shade);
    } else if (figure->emote != EMOTE_NONE || licking || vec_length(figure->vel) > 16) {
        figure_pen_dome(pen, at, (Vec2){width + 0.08, -0.3}, palette.shade);
        figure_pen_ellipse(pen, (Vec2){at.x, at.y - 0.21}, (Vec2){0.15, 0.07}, palette.tongue);
    } else {
        figure_pen_dome(pen, at, (Vec2){width, -0.18}, palette.shade);
        figure_pen_dome(pen, (Vec2){at.x, at.y + 0.03}, (Vec2){width, -0.11}, figure->colour);
    }
    if (licking) {
        const Vec2 rope = vec_unit(vec_sub(figure->pose.anchor, figure->pose.pos));
        figure_pen_line(pen, (Vec2){at.x, at.y - 0.15},
                        figure_pen_from_world(pen, vec_along(figure->pose.pos, rope, FIGURE_TOP)),
                        0.2, palette.tongue);
    }
}

static void draw_face(const FigurePen *pen, const Figure *figure)
{
    const bool frog = figure->kit == KIT_TONGUE && !figure->bot;
    if (!figure->plain) {
        figure_pen_ellipse(pen, (Vec2){-0.42, 0.42}, (Vec2){0.18, 0.11},
                           colour_fade(palette.danger, 0.4));
        draw_mouth(pen, figure);
    }
    if (figure->bot && !figure->down)
        figure_pen_ellipse(pen, (Vec2){0.24, 0.82}, (Vec2){0.68, 0.3}, palette.shade);
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 at = frog ? (Vec2){0.2 + 0.48 * side, 1.12} : (Vec2){0.24 + 0.29 * side, 0.82};
        if (frog)
            figure_pen_disc(pen, at, 0.4, figure->colour);
        draw_eye(pen, figure, at);
        if (figure->emote == EMOTE_CRY) {
            const double fall = fmod(pen->now * 2 + 0.25 * (side + 1), 1);
            figure_pen_ellipse(
                pen, (Vec2){at.x + side * (0.25 + 0.4 * fall), at.y - 0.2 - 0.7 * fall * fall},
                (Vec2){0.11, 0.16}, palette.foam);
        }
    }
}

static FigurePen pen_for(const Frame *frame, const Figure *figure)
{
    const double now = frame->reduced_motion ? 1 : frame->now;
    const double stretch = min_real(fabs(figure->vel.y) / 200, 0.12);
    const double breath = figure->emote == EMOTE_NONE ? 0.015 * sin(now * 3) : 0.04 * sin(now * 16);
    const double height = 1 + stretch + breath - figure->squash;
    const Vec2 scale = {RACER_RADIUS / height, RACER_RADIUS * height * (1 - figure->duck)};
    return (FigurePen){frame->canvas,
                       vec_along(figure->pose.pos, figure->up, scale.y - RACER_RADIUS),
                       vec_scale(vec_left(figure->up), figure->pose.facing_left ? 1 : -1),
                       figure->up,
                       scale,
                       figure->opacity,
                       now};
}

void racer_draw(const Frame *frame, const Figure *figure)
{
    if (!bounds_overlap(canvas_visible(frame->canvas), bounds_around(figure->pose.pos, 3)))
        return;
    const FigurePen body = pen_for(frame, figure);
    const FigurePen *pen = &body;
    const Colour scarf = figure->scarf.a ? figure->scarf : palette.danger;
    const Vec2 hands[] = {hand_place(pen, figure, -1), hand_place(pen, figure, 1)};
    draw_scarf(pen, figure, scarf);
    for (int i = 0; i < 2; i++)
        draw_arm(pen, figure, 2 * i - 1, hands[i]);
    if (!figure->plain)
        figure_pen_ellipse(pen, (Vec2){0, 0.53}, (Vec2){1.08, 1.2},
                           colour_fade(palette.shade, figure->opacity));
    draw_legs(pen, figure);
    figure_pen_ellipse(pen, (Vec2){0, 0.53}, (Vec2){0.97, 1.1}, figure->colour);
    draw_clothes(pen, figure);
    if (!figure->plain)
        figure_pen_line(pen, (Vec2){-0.9, 0.05}, (Vec2){0.88, 0.02}, 0.17, scarf);

    FigurePen head = body;
    head.origin = figure_pen_to_world(pen, (Vec2){0, 1.26});
    hat_draw(&head, figure->hat, figure->colour);
    draw_face(pen, figure);
    for (int i = 0; i < 2 && !figure->plain; i++)
        figure_pen_disc(pen, hands[i], 0.21, figure->kit == KIT_TENDRIL ? leaf : palette.ink);
}

void racer_draw_standing(const Frame *frame, Vec2 feet, double height, Portrait portrait)
{
    Canvas *canvas = frame->canvas;
    const Transform space = canvas->space;
    canvas->space = (Transform){transform_to_pixels(space, feet),
                                space.scale * height / (RACER_RADIUS + FIGURE_TOP), .y_up = true};
    racer_draw(frame,
               &(Figure){.pose = {.pos = {0, RACER_RADIUS}, .facing_left = portrait.facing_left},
                         .up = {0, 1},
                         .colour = racer_colour(portrait.who, portrait.own),
                         .opacity = 1,
                         .bot = portrait.who->bot,
                         .hat = portrait.who->outfit.hat,
                         .kit = portrait.kit,
                         .emote = portrait.emote});
    canvas->space = space;
}
