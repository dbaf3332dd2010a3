#include "client/app/render/crane/gantry_draw.h"

#include "client/app/render/crane/weather.h"
#include "client/app/render/places/materials.h"
#include "client/app/render/places/theme.h"

/* Lengths here are metres on the quay, and grow with the site's scale. */
static const double widest_braced = 32, longest_unstayed = 10;

typedef struct {
    Canvas *canvas;
    double scale;
    double top; /* the boom's middle */
    Colour paint;
} Gantry;

static void draw_beam(const Gantry *gantry, Vec2 from, Vec2 to, double width)
{
    canvas_line(gantry->canvas, from, to, width * gantry->scale, gantry->paint);
}

/* A narrow portal has a beam across, and a wide one a knee at each leg. */
static void draw_bracing(const Gantry *gantry, double left, double right)
{
    const double low = gantry->top - 9.7 * gantry->scale, knee = 6 * gantry->scale;
    if (right - left <= widest_braced * gantry->scale) {
        draw_beam(gantry, (Vec2){left, low}, (Vec2){right, low}, 0.45);
        draw_beam(gantry, (Vec2){left, low}, (Vec2){right, gantry->top}, 0.3);
    } else {
        draw_beam(gantry, (Vec2){left, gantry->top - knee}, (Vec2){left + knee, gantry->top}, 0.4);
        draw_beam(gantry, (Vec2){right, gantry->top - knee}, (Vec2){right - knee, gantry->top},
                  0.4);
    }
}

/* A mast on the leg at `leg` holds up the boom as far as `tip`, and is tied back to `other_leg`. */
static void draw_stays(const Gantry *gantry, double leg, double other_leg, double tip)
{
    if (fabs(tip - leg) < longest_unstayed * gantry->scale)
        return;
    const Vec2 apex = {leg, gantry->top + 4.5 * gantry->scale};
    const double ends[] = {other_leg, lerp(leg, tip, 0.3), lerp(leg, tip, 0.95)};
    draw_beam(gantry, (Vec2){leg, gantry->top}, apex, 0.5);
    for (int i = 0; i < 3; i++)
        draw_beam(gantry, apex, (Vec2){ends[i], gantry->top}, 0.14);
}

void gantry_draw(const Frame *frame, const Boom *boom, const SiteLayout *layout, double wind)
{
    const double scale = layout->scale;
    const double left = layout->left_leg, right = layout->right_leg;
    const Gantry gantry = {frame->canvas, scale, boom->y + 1.1 * scale,
                           colour_mix(theme_of(frame)->girder, palette.sky, 0.62)};
    const Vec2 from = {min_real(left - 2 * scale, boom->min_x - 3 * scale), gantry.top};
    const Vec2 to = {max_real(right + 2 * scale, boom->max_x + 3 * scale), gantry.top};
    const double foot = layout->waterline - scale;
    draw_beam(&gantry, (Vec2){left, foot}, (Vec2){left, gantry.top}, 0.7);
    draw_beam(&gantry, (Vec2){right, foot}, (Vec2){right, gantry.top}, 0.7);
    draw_bracing(&gantry, left, right);
    draw_stays(&gantry, left, right, from.x);
    draw_stays(&gantry, right, left, to.x);
    weather_draw_flag(frame, (Vec2){boom->max_x, boom->y + 1.5 * scale}, scale, wind,
                      palette.danger);
    materials_draw_girder(frame, from, to, 1.4 * scale);
}
