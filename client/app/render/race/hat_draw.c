#include "client/app/render/race/hat_draw.h"

static void draw_hard_hat(const FigurePen *pen)
{
    const Colour trim = colour_mix(palette.ink, palette.muted, 0.6);
    figure_pen_dome(pen, (Vec2){0, 0}, (Vec2){0.88, 0.7}, palette.ink);
    figure_pen_line(pen, (Vec2){0.1, 0.1}, (Vec2){0.1, 0.74}, 0.22, trim);
    figure_pen_ellipse(pen, (Vec2){0.16, 0}, (Vec2){1.1, 0.11}, trim);
}

static void draw_beanie(const FigurePen *pen)
{
    figure_pen_dome(pen, (Vec2){0, 0}, (Vec2){0.82, 0.85}, palette.steel);
    figure_pen_line(pen, (Vec2){-0.88, 0.06}, (Vec2){0.88, 0.06}, 0.3, palette.rope);
    figure_pen_disc(pen, (Vec2){-0.1, 0.98}, 0.25, palette.rope);
}

static void draw_sailor_cap(const FigurePen *pen)
{
    figure_pen_ellipse(pen, (Vec2){-0.05, 0.46}, (Vec2){1.02, 0.3}, palette.ink);
    figure_pen_line(pen, (Vec2){-0.76, 0.12}, (Vec2){0.76, 0.12}, 0.3, palette.water);
    figure_pen_ellipse(pen, (Vec2){0.6, -0.02}, (Vec2){0.55, 0.1}, palette.concrete);
    figure_pen_disc(pen, (Vec2){0.35, 0.3}, 0.14, palette.gold);
}

static void draw_cone(const FigurePen *pen)
{
    figure_pen_triangle(pen, (Vec2){-0.66, 0}, (Vec2){0.66, 0}, (Vec2){0, 1.45}, palette.steel);
    figure_pen_line(pen, (Vec2){-0.38, 0.62}, (Vec2){0.38, 0.62}, 0.26, palette.ink);
    figure_pen_line(pen, (Vec2){-0.95, 0.02}, (Vec2){0.95, 0.02}, 0.18, palette.steel);
}

static void draw_tuft(const FigurePen *pen, Colour body)
{
    for (int i = -1; i <= 1; i++)
        figure_pen_triangle(pen, (Vec2){0.2 * i - 0.16, 0.3}, (Vec2){0.2 * i + 0.16, 0.3},
                            (Vec2){0.42 * i - 0.1, 0.92 - 0.14 * i * i}, body);
}

static void draw_propeller_cap(const FigurePen *pen)
{
    figure_pen_line(pen, (Vec2){0, 0.6}, (Vec2){0, 0.98}, 0.09, palette.silver);
    figure_pen_dome(pen, (Vec2){0, 0}, (Vec2){0.84, 0.66}, palette.danger);
    figure_pen_dome(pen, (Vec2){0, 0}, (Vec2){0.36, 0.66}, palette.gold);
    figure_pen_ellipse(pen, (Vec2){0.65, 0}, (Vec2){0.55, 0.1}, palette.water);
    figure_pen_ellipse(pen, (Vec2){0, 1}, (Vec2){0.15 + 0.65 * fabs(cos(pen->now * 12)), 0.09},
                       palette.good);
}

static void draw_top_hat(const FigurePen *pen)
{
    figure_pen_line(pen, (Vec2){0, 0}, (Vec2){0, 1.24}, 1.3, palette.muted);
    figure_pen_line(pen, (Vec2){0, 0}, (Vec2){0, 1.18}, 1.18, palette.concrete);
    figure_pen_line(pen, (Vec2){-0.62, 0.26}, (Vec2){0.62, 0.26}, 0.26, palette.danger);
    figure_pen_ellipse(pen, (Vec2){0, 0}, (Vec2){1.1, 0.13}, palette.concrete);
}

static void draw_viking_helmet(const FigurePen *pen)
{
    for (int side = -1; side <= 1; side += 2) {
        figure_pen_triangle(pen, (Vec2){0.7 * side, 0.08}, (Vec2){0.5 * side, 0.5},
                            (Vec2){1.22 * side, 0.48}, palette.rope);
        figure_pen_triangle(pen, (Vec2){0.84 * side, 0.42}, (Vec2){1.22 * side, 0.48},
                            (Vec2){1.08 * side, 1.15}, palette.rope);
    }
    figure_pen_dome(pen, (Vec2){0, 0}, (Vec2){0.84, 0.7}, palette.silver);
    figure_pen_line(pen, (Vec2){-0.88, 0.04}, (Vec2){0.88, 0.04}, 0.22, palette.bronze);
}

static void draw_crown(const FigurePen *pen)
{
    for (int i = -1; i <= 1; i++) {
        const Vec2 tip = {0.76 * i, 1 - 0.12 * i * i};
        figure_pen_triangle(pen, (Vec2){0.4 * i - 0.3, 0.3}, (Vec2){0.4 * i + 0.3, 0.3}, tip,
                            palette.gold);
        figure_pen_disc(pen, tip, 0.11, palette.ink);
    }
    figure_pen_line(pen, (Vec2){-0.72, 0.2}, (Vec2){0.72, 0.2}, 0.32, palette.bronze);
    figure_pen_disc(pen, (Vec2){0.05, 0.22}, 0.13, palette.good);
}

void hat_draw(const FigurePen *pen, Hat hat, Colour body)
{
    static void (*const hats[HAT_COUNT])(const FigurePen *) = {
        [HAT_HARD] = draw_hard_hat,           [HAT_BEANIE] = draw_beanie,
        [HAT_SAILOR] = draw_sailor_cap,       [HAT_CONE] = draw_cone,
        [HAT_PROPELLER] = draw_propeller_cap, [HAT_TOP] = draw_top_hat,
        [HAT_VIKING] = draw_viking_helmet,    [HAT_CROWN] = draw_crown,
    };
    if (hat == HAT_NONE)
        draw_tuft(pen, body);
    else
        hats[hat](pen);
}
