#include "client/app/render/race/course/area_draw.h"

#include "client/app/gfx/text_draw.h"
#include "shared/base/text.h"
#include "shared/sim/random.h"

#include <string.h>

enum { MARKS_ACROSS_MAX = 48 };

/* Marks in rows, which slide along `way`. */
typedef struct {
    Vec2 way;
    Vec2 pitch;    /* along `way`, and across it */
    double travel; /* metres slid so far */
    bool staggered;
    /* `strength` falls to 0 at the area's two ends. */
    void (*draw)(const DevicePen *pen, Vec2 at, Vec2 way, double strength);
} Pattern;

static void draw_pattern(const DevicePen *pen, Pattern pattern)
{
    const Bounds box = pen_extent(pen, pattern.way);
    const Bounds visible = canvas_visible(pen->frame->canvas);
    const Vec2 eye = vec_rotate(bounds_centre(visible), (Vec2){pattern.way.x, -pattern.way.y});
    const double reach = vec_distance(visible.min, visible.max) / 2;
    const double thinning = ceil(2 * reach / pattern.pitch.x / MARKS_ACROSS_MAX);
    const double along = pattern.pitch.x * thinning, width = box.max.y - box.min.y;
    const double rows = max_real(floor(width / (pattern.pitch.y * thinning)), 1);
    const double across = width / rows;
    const int first = rows > 1 ? (int)clamp((eye.y - reach - box.min.y) / across, 0, rows) : 0;
    const int end = rows > 1 ? (int)clamp((eye.y + reach - box.min.y) / across + 1, 0, rows) : 1;
    const double from = max_real(box.min.x, eye.x - reach), to = min_real(box.max.x, eye.x + reach);
    for (int row = first; row < end; row++) {
        Random random = {(uint64_t)row};
        const double shift = pattern.travel + pattern.staggered * random_between(&random, 0, along);
        const double start = shift + ceil((from - shift) / along) * along;
        for (int i = 0; start + i * along < to; i++) {
            const double x = start + i * along;
            const Vec2 at = vec_rotate((Vec2){x, box.min.y + (row + 0.5) * across}, pattern.way);
            if (device_touches(pen->device, at, 0.01))
                pattern.draw(pen, at, pattern.way,
                             min_real(2 * min_real(x - box.min.x, box.max.x - x), 1));
        }
    }
}

static void draw_chevron(const DevicePen *pen, Vec2 at, Vec2 way, double strength)
{
    pen_chevron(pen->frame->canvas, at, way, 0.42,
                colour_fade(colour_mix(pen->colour, palette.ink, pen->share), strength));
}

void area_draw_booster(const DevicePen *pen)
{
    pen_fill(pen, colour_fade(palette.shade, 0.45));
    pen_fill(pen, colour_fade(pen->colour, 0.15 + 0.3 * pen->share));
    draw_pattern(
        pen, (Pattern){
                 device_direction(pen->device), {1, 1.3}, 3 * pen_clock(pen), false, draw_chevron});
}

static void draw_streak(const DevicePen *pen, Vec2 at, Vec2 way, double strength)
{
    Canvas *canvas = pen->frame->canvas;
    const Colour colour = colour_fade(pen->colour, 0.7 * strength);
    canvas_line(canvas, vec_along(at, way, -0.9), at, 0.07, colour);
    pen_chevron(canvas, at, way, 0.17, colour);
}

void area_draw_wind(const DevicePen *pen)
{
    const double speed = 1.3 * sqrt(pen->device->parameters[PARAMETER_STRENGTH]);
    pen_fill(pen, colour_fade(pen->colour, 0.09));
    draw_pattern(
        pen, (Pattern){
                 device_direction(pen->device), {3, 1}, speed * pen_clock(pen), true, draw_streak});
}

static void draw_mote(const DevicePen *pen, Vec2 at, Vec2 way, double strength)
{
    (void)way;
    canvas_ring(pen->frame->canvas, at, 0.13, 0.05, colour_fade(pen->colour, 0.6 * strength));
}

/* As a multiple of the course's own value, which a player has never seen as a number. */
static void describe_setting(const DevicePen *pen, int index, char *text, size_t size)
{
    const TuningKey *key = pen->device->settings.keys[index];
    const double value = pen->device->settings.values[index];
    const double usual = tuning_get(&pen->level->tuning, key);
    if (key->whole || usual == 0)
        text_format(text, size, "%s %s", key->name, value != 0 ? "on" : "off");
    else
        text_format(text, size, "%s ×%.2g", key->name, value / usual);
    for (char *gap; (gap = strchr(text, '_'));)
        *gap = ' ';
}

/* Its motes rise where gravity is weaker, and sink where it is stronger. */
void area_draw_zone(const DevicePen *pen)
{
    const ZoneSettings *settings = &pen->device->settings;
    double rise = 0;
    for (int i = 0; i < settings->count; i++)
        if (strcmp(settings->keys[i]->name, "gravity") == 0)
            rise = (pen->level->tuning.grappler.gravity - settings->values[i]) / 30;
    pen_fill(pen, colour_fade(pen->colour, 0.1));
    pen_dashed_outline(pen, colour_fade(pen->colour, 0.7));
    draw_pattern(pen, (Pattern){{0, 1}, {2.4, 1.6}, rise * pen_clock(pen), true, draw_mote});

    /* The words keep to the visible part of a large zone. */
    const Bounds box = pen->device->bounds, visible = canvas_visible(pen->frame->canvas);
    const double x = (max_real(box.min.x, visible.min.x) + min_real(box.max.x, visible.max.x)) / 2;
    const double top = min_real(box.max.y, lerp(visible.min.y, visible.max.y, 0.8));
    const double line =
        26 * canvas_layout_scale(pen->frame->canvas) / pen->frame->canvas->space.scale;
    for (int i = 0; i < settings->count && top - (i + 1) * line > box.min.y - line; i++) {
        char text[64];
        describe_setting(pen, i, text, sizeof text);
        text_draw_tag(pen->frame, (Vec2){x, top - (i + 1) * line},
                      (TextStyle){14, pen->colour, .bold = true}, palette.shade, text);
    }
}
