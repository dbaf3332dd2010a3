#include "client/app/render/crane/quay_draw.h"

#include "client/app/render/crane/box_draw.h"
#include "client/app/render/places/materials.h"
#include "shared/sim/crane/quay.h"

static const double stern_x = 62;

static void draw_deckhouse(const Frame *frame)
{
    const Colour white = colour_mix(palette.ink, palette.haze, 0.4);
    canvas_panel(frame->canvas, (Bounds){{DECKHOUSE_X, DECK_Y}, {stern_x - 2, DECKHOUSE_TOP}}, 0.15,
                 white);
    canvas_box(
        frame->canvas,
        (Bounds){{DECKHOUSE_X + 0.4, DECKHOUSE_TOP - 1.7}, {stern_x - 2.4, DECKHOUSE_TOP - 0.7}},
        palette.deep);
    for (int floor = 0; floor < 3; floor++)
        for (int port = 0; port < 7; port++)
            canvas_circle(frame->canvas, (Vec2){DECKHOUSE_X + 1.5 + 1.8 * port, 2.6 + 1.9 * floor},
                          0.3, (port + 2 * floor) % 3 ? palette.deep : palette.lamp);
}

static void draw_ship(const Frame *frame)
{
    const Vec2 hull[] = {
        {QUAY_EDGE_X, DECK_Y}, {QUAY_EDGE_X + 1.5, -4}, {stern_x - 3, -4}, {stern_x, DECK_Y}};
    draw_deckhouse(frame);
    canvas_polygon(frame->canvas, hull, 4, palette.steel_dark);
    canvas_line(frame->canvas, (Vec2){QUAY_EDGE_X + 0.1, DECK_Y - 0.12},
                (Vec2){stern_x - 0.1, DECK_Y - 0.12}, 0.24, palette.kerb);
}

void quay_draw(const Frame *frame, const Crane *crane, const Level *level, Weather weather)
{
    const Bounds seen = canvas_visible(frame->canvas);
    const double left = seen.min.x - 1;
    const double bottom = seen.min.y - 1;
    weather_draw_flag(frame, (Vec2){-7, 0}, 1, weather.wind, palette.danger);
    weather_draw_flag(frame, (Vec2){QUAY_EDGE_X - 0.6, 0}, 1, weather.wind, palette.ink);
    weather_draw_flag(frame, (Vec2){DECKHOUSE_X + 1, DECKHOUSE_TOP}, 1, weather.wind, palette.ink);
    weather_draw_windsock(frame, (Vec2){stern_x - 9, DECKHOUSE_TOP}, 1, weather.wind);
    draw_ship(frame);
    materials_draw_water(frame, (Bounds){{QUAY_EDGE_X, bottom}, {seen.max.x + 1, WATERLINE_Y}});
    materials_draw_stonework(
        frame, (Vec2[]){{left, bottom}, {QUAY_EDGE_X, bottom}, {QUAY_EDGE_X, 0}, {left, 0}}, 4);
    canvas_line(frame->canvas, (Vec2){left, -0.12}, (Vec2){QUAY_EDGE_X, -0.12}, 0.24, palette.kerb);
    box_draw_standing(frame, crane, level, 1, false);
    weather_draw_sea(frame, weather, QUAY_EDGE_X);
}
