#include "client/app/render/crane/quay_draw.h"

#include "client/app/gfx/text_draw.h"
#include "client/app/render/places/materials.h"

static const double stern_x = 62;

static Bounds box_under(Vec2 top, double height)
{
    return (Bounds){{top.x - BOX_LENGTH / 2, top.y - height}, {top.x + BOX_LENGTH / 2, top.y}};
}

void quay_draw_box(const Frame *frame, Vec2 top, uint32_t box)
{
    enum { RIBS = 18 };
    /* No pink or violet, which would vanish against the sky. */
    const Colour paints[BOX_COUNT] = {palette_member(0), palette.good,  palette.silver,
                                      palette.tendril,   palette.steel, palette.ice};
    const Colour paint = colour_mix(paints[box % BOX_COUNT], palette.shade, 0.22);
    const Colour groove = colour_mix(paint, palette.shade, 0.35);
    const Bounds side = box_under(top, BOX_HEIGHT);
    canvas_panel(frame->canvas, side, 0.08, colour_mix(paint, palette.shade, 0.65));
    canvas_panel(
        frame->canvas,
        (Bounds){vec_add(side.min, (Vec2){0.16, 0.16}), vec_sub(side.max, (Vec2){0.16, 0.16})},
        0.04, paint);
    for (int rib = 1; rib < RIBS; rib++) {
        const double x = lerp(side.min.x, side.max.x, (double)rib / RIBS);
        canvas_line(frame->canvas, (Vec2){x, side.min.y + 0.3}, (Vec2){x, top.y - 0.3}, 0.12,
                    groove);
    }
}

void quay_draw_outline(const Frame *frame, Vec2 top, double height, Colour colour)
{
    const Bounds box = box_under(top, height);
    const Vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    for (int i = 0; i < 4; i++)
        canvas_dashes(frame->canvas, corners[i], corners[(i + 1) % 4], 0.1, 0.3, colour);
}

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

static void draw_gantry(const Frame *frame)
{
    const double top = BOOM_Y + 1.1;
    const Colour leg = colour_mix(palette.steel, palette.sky, 0.62);
    const Vec2 apex = {9, top + 4.5};
    for (int side = -1; side <= 1; side += 2)
        canvas_line(frame->canvas, (Vec2){9 * side, 0}, (Vec2){9 * side, top}, 0.7, leg);
    canvas_line(frame->canvas, (Vec2){-9, 13}, (Vec2){9, 13}, 0.45, leg);
    canvas_line(frame->canvas, (Vec2){-9, 13}, (Vec2){9, top}, 0.3, leg);
    canvas_line(frame->canvas, (Vec2){9, top}, apex, 0.5, leg);
    for (int stay = 0; stay < 3; stay++)
        canvas_line(frame->canvas, apex, (Vec2){-9 + 28 * stay, top}, 0.14, leg);
    materials_draw_girder(frame, (Vec2){-11, top}, (Vec2){BOOM_MAX_X + 3, top}, 1.4);
}

/* It hangs in a calm, and lifts as the wind rises. */
static void draw_windsock(const Frame *frame, double wind)
{
    Vec2 at = {stern_x - 9, DECKHOUSE_TOP + 3.5};
    canvas_line(frame->canvas, (Vec2){at.x, DECKHOUSE_TOP}, at, 0.12, palette.muted);
    for (int band = 0; band < 5; band++) {
        const double flap = 0.12 * wind * sin(frame->now * 6 - band);
        const Vec2 next = vec_along(at, vec_unit((Vec2){2.2 * wind + 0.1, flap - 1}), 0.55);
        canvas_line(frame->canvas, at, next, 0.7 - 0.1 * band,
                    band % 2 ? palette.ink : palette.steel);
        at = next;
    }
}

static void draw_cells(const Frame *frame, const Crane *crane, const Level *level)
{
    const uint32_t seated = crane->progress.stage;
    for (uint32_t box = 0; box < BOX_COUNT; box++) {
        const Vec2 top = vec_add(quay_cell(box), (Vec2){0, BOX_HEIGHT});
        if (box < seated)
            quay_draw_box(frame, top, box);
        else if (box < seated + CELL_COLUMNS)
            quay_draw_outline(frame, top, BOX_HEIGHT,
                              colour_fade(box == seated ? palette.accent : palette.ink,
                                          box == seated ? 1 : 0.18));
    }
    if (crane_box_is_waiting(crane))
        quay_draw_box(frame, (Vec2){0, BOX_HEIGHT}, seated);
    if (crane->progress.finished)
        return;
    const Vec2 goal = crane_goal(crane, level);
    const double tip =
        goal.y - (crane->carrying ? BOX_HEIGHT - 0.3 : -0.3) + 0.2 * (1 + sin(frame->now * 4));
    const Vec2 arrow[] = {{goal.x, tip}, {goal.x + 0.6, tip + 0.9}, {goal.x - 0.6, tip + 0.9}};
    canvas_polygon(frame->canvas, arrow, 3, palette.accent);
}

void quay_draw(const Frame *frame, const Crane *crane, const Level *level)
{
    const Bounds seen = canvas_visible(frame->canvas);
    const double left = seen.min.x - 1;
    const double bottom = seen.min.y - 1;
    draw_gantry(frame);
    draw_windsock(frame, crane->wind);
    draw_ship(frame);
    materials_draw_water(frame, (Bounds){{QUAY_EDGE_X, bottom}, {seen.max.x + 1, WATERLINE_Y}});
    materials_draw_stonework(
        frame, (Vec2[]){{left, bottom}, {QUAY_EDGE_X, bottom}, {QUAY_EDGE_X, 0}, {left, 0}}, 4);
    canvas_line(frame->canvas, (Vec2){left, -0.12}, (Vec2){QUAY_EDGE_X, -0.12}, 0.24, palette.kerb);
    draw_cells(frame, crane, level);
}
