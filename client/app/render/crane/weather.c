#include "client/app/render/crane/weather.h"

#include "client/app/render/places/theme.h"
#include "shared/sim/crane/wind.h"

enum { CLOUDS = 22, RAINDROPS = 420, SPRAY_SOURCES = 9, SPRAY_DROPS = 22, FLAG_STRIPS = 8 };

static const double breeze = 1, gale = 2.5; /* m/s² */

Weather weather_of(double wind, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    const Ship *ship = &level->task.ship;
    const double storm = clamp((tuning->wind + level->task.gust - breeze) / (gale - breeze), 0, 1);
    const double now = clamp(wind, -2 * gale, 2 * gale);
    return (Weather){now, copysign(max_real(fabs(now), 0.6 * gale * storm), wind_at(tuning, 1)),
                     storm, min_real(ship->heave + ship->roll / 4, 1)};
}

Transform weather_use_space(Canvas *canvas, const SiteLayout *layout)
{
    const Transform world = canvas->space;
    const double scale = layout->scale;
    const Vec2 origin = {layout->work.min.x - quay_task.boom.min_x * scale,
                         layout->waterline - WATERLINE_Y * scale};
    canvas->space = (Transform){transform_to_pixels(world, origin), world.scale * scale, true};
    return world;
}

static double fraction(double value)
{
    return value - floor(value);
}

/* A fixed number in 0..1 for each index and purpose. */
static double scatter(int index, int purpose)
{
    return fraction(sin(index * 12.9898 + purpose * 78.233) * 43758.5453);
}

void weather_draw_sky(const Frame *frame, Weather weather)
{
    if (weather.storm == 0)
        return;
    const Bounds seen = canvas_visible(frame->canvas);
    const Colour slate = {38, 48, 62, 255};
    const Colour mist = {104, 120, 134, 255};
    canvas_gradient(frame->canvas, seen, colour_fade(mist, 0.93 * weather.storm),
                    colour_fade(slate, 0.97 * weather.storm));
    const double scud = frame->reduced_motion ? 0 : copysign(0.02, weather.at_sea) * frame->now;
    for (int i = 0; i < CLOUDS; i++) {
        const double across = fraction(scatter(i, 1) + scud * (1 + scatter(i, 14)));
        const Vec2 centre = {-60 + 170 * across, 21 + 16 * scatter(i, 2)};
        canvas_ellipse(frame->canvas, centre, (Vec2){9 + 9 * scatter(i, 3), 1.2 + scatter(i, 4)},
                       (Vec2){1, 0}, colour_fade(slate, 0.4 * weather.storm));
    }
}

void weather_draw_flag(const Frame *frame, Vec2 foot, double scale, double wind, Colour colour)
{
    Vec2 at = {foot.x, foot.y + 3.6 * scale};
    canvas_line(frame->canvas, foot, at, 0.12 * scale, palette.muted);
    const double now = frame->reduced_motion ? 0 : frame->now;
    for (int strip = 0; strip < FLAG_STRIPS; strip++) {
        const double flap = 0.55 * wind * sin(now * 13 - strip * 1.1 + foot.x);
        const Vec2 next = vec_along(at, vec_unit((Vec2){2 * wind + 0.3, flap - 1}), 0.4 * scale);
        const double drop = 1.3 * scale * (1 - (double)strip / FLAG_STRIPS);
        const Vec2 cloth[] = {
            at, next, {next.x, next.y - drop + 1.3 * scale / FLAG_STRIPS}, {at.x, at.y - drop}};
        canvas_flat_polygon(frame->canvas, cloth, 4, colour);
        at = next;
    }
}

/* It hangs in a calm, and lifts as the wind rises. */
void weather_draw_windsock(const Frame *frame, Vec2 foot, double scale, double wind)
{
    Vec2 at = {foot.x, foot.y + 3.5 * scale};
    canvas_line(frame->canvas, foot, at, 0.12 * scale, palette.muted);
    for (int band = 0; band < 5; band++) {
        const double flap = 0.12 * wind * sin(frame->now * 6 - band);
        const Vec2 next = vec_along(at, vec_unit((Vec2){2.2 * wind + 0.1, flap - 1}), 0.55 * scale);
        canvas_line(frame->canvas, at, next, (0.7 - 0.1 * band) * scale,
                    band % 2 ? palette.ink : palette.steel);
        at = next;
    }
}

static void draw_waves(const Frame *frame, Weather weather, double left)
{
    const double height =
        max_real(weather.storm * (0.25 + 0.3 * fabs(weather.at_sea)), 0.6 * weather.swell);
    const double phase = copysign(3, weather.at_sea) * frame->now;
    const double right = canvas_visible(frame->canvas).max.x;
    const double step = 0.5;
    const Theme *theme = theme_of(frame);
    const double foot = WATERLINE_Y - 0.25 * theme->swell - 0.1; /* hides the calm surface */
    Vec2 last = {left, WATERLINE_Y};
    for (int i = 1; last.x < right; i++) {
        const double x = left + step * i;
        const double swell = 1 + 0.7 * sin(0.8 * x - phase) + 0.3 * sin(1.9 * x - 1.7 * phase);
        const Vec2 next = {x, WATERLINE_Y + height * swell};
        canvas_flat_polygon(frame->canvas, (Vec2[]){last, next, {x, foot}, {last.x, foot}}, 4,
                            theme->water);
        canvas_line(frame->canvas, last, next, 0.06 + 0.12 * swell * height, theme->foam);
        last = next;
    }
}

static void draw_spray(const Frame *frame, Weather weather)
{
    const double force = weather.storm * min_real(fabs(weather.at_sea) / gale, 1);
    for (int source = 0; source < SPRAY_SOURCES; source++) {
        const double age = fraction(frame->now * 0.55 + scatter(source, 5));
        for (int i = 0; i < SPRAY_DROPS; i++) {
            const int drop = source * SPRAY_DROPS + i;
            const Vec2 at = {11 + 6.3 * source + 1.5 * scatter(drop, 6) +
                                 weather.at_sea * age * (0.6 + 2 * scatter(drop, 7)),
                             WATERLINE_Y + force * (6 + 16 * scatter(drop, 8)) * age * (1 - age)};
            canvas_circle(frame->canvas, at, 0.05 + 0.12 * scatter(drop, 9),
                          colour_fade(palette.ink, 0.8 * force * (1 - age)));
        }
    }
}

/* It fills the view, so it is as thick on screen however near the camera is. */
static void draw_rain(const Frame *frame, Weather weather)
{
    const Bounds seen = canvas_visible(frame->canvas);
    const Vec2 size = vec_sub(seen.max, seen.min);
    const double slant = 0.55 * weather.at_sea;
    const double share = weather.storm * (0.45 + 0.55 * min_real(fabs(weather.at_sea) / gale, 1));
    const double width = 1.2 * canvas_layout_scale(frame->canvas) / frame->canvas->space.scale;
    for (int i = 0; i < RAINDROPS * share; i++) {
        const double fallen = fraction(scatter(i, 10) + frame->now * (0.9 + 0.5 * scatter(i, 11)));
        const double across = fraction(scatter(i, 12) + slant * fallen * size.y / size.x);
        const Vec2 at = {seen.min.x + across * size.x, seen.max.y - fallen * size.y};
        canvas_line(frame->canvas, at, vec_along(at, (Vec2){slant, -1}, 18 * width), width,
                    colour_fade(palette.ice, 0.2 + 0.25 * scatter(i, 13)));
    }
}

static void draw_streaks(const Frame *frame, double wind)
{
    const Colour colour = colour_fade(palette.ink, 0.3 * min_real(fabs(wind), 1));
    const double middle = bounds_centre(canvas_visible(frame->canvas)).x;
    for (int i = 0; wind != 0 && i < 26; i++) {
        const double travel = copysign(frame->now * (9 + i % 5) + i * 37.0, wind);
        const Vec2 at = {middle + remainder(travel - middle, 90), 3 + fmod(i * 7.3, 18)};
        canvas_line(frame->canvas, at, (Vec2){at.x + 1.6 * wind, at.y}, 0.06, colour);
    }
}

void weather_draw_sea(const Frame *frame, Weather weather, double left)
{
    if (!frame->reduced_motion && (weather.storm > 0 || weather.swell > 0))
        draw_waves(frame, weather, left);
    if (!frame->reduced_motion && weather.storm > 0)
        draw_spray(frame, weather);
}

void weather_draw_air(const Frame *frame, Weather weather)
{
    if (frame->reduced_motion)
        return;
    draw_streaks(frame, weather.wind);
    draw_rain(frame, weather);
}
