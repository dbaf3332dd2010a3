#include "client/app/ui/course_card.h"

#include "client/app/render/course_picture.h"
#include "client/app/render/places/theme.h"
#include "client/app/render/race/racer_draw.h"
#include "client/app/ui/widgets.h"

enum { GAP = 5, BORDER = 3, CAPTION_HEIGHT = 46, INDENT = 8 };

static Bounds inset(Bounds box, double by)
{
    return (Bounds){{box.min.x + by, box.min.y + by}, {box.max.x - by, box.max.y - by}};
}

static Bounds cropped(Bounds box, Bounds view)
{
    box.min.y = max_real(box.min.y, view.min.y);
    box.max.y = min_real(box.max.y, view.max.y);
    return box;
}

static bool shows(Bounds view, double y)
{
    return y - 10 >= view.min.y && y + 10 <= view.max.y;
}

/* Only the server has a course that is not built in. Its card shows a swing over the sea, in
 * colours that its title picks, so that two such cards differ. */
static void draw_stand_in(const Frame *frame, const char *title, Bounds box)
{
    Canvas *canvas = frame->canvas;
    uint16_t pick = 0;
    for (; *title; title++)
        pick = (uint16_t)(pick * 31 + (unsigned char)*title);
    const double height = box.max.y - box.min.y, horizon = box.max.y - 0.2 * height;
    const double middle = bounds_centre(box).x;
    canvas_gradient(canvas, (Bounds){box.min, {box.max.x, horizon}}, palette.zenith,
                    colour_mix(palette.haze, palette_member(pick), 0.5));
    canvas_gradient(canvas, (Bounds){{box.min.x, horizon}, box.max}, palette.sea, palette.deep);
    const Vec2 anchor = {middle + 0.4 * height, box.min.y + 0.14 * height};
    const Vec2 feet = {middle - 0.2 * height, horizon - 0.06 * height};
    canvas_line(canvas, anchor, (Vec2){feet.x, feet.y - 0.16 * height}, 2, palette.rope);
    canvas_ring(canvas, anchor, 0.05 * height, 2.5, palette.accent);
    racer_draw_standing(frame, feet, 0.45 * height,
                        (Portrait){&(PlayerInfo){.slot = pick}, .emote = EMOTE_CHEER});
}

/* The picture fills the box, and loses what reaches beyond it. */
static void draw_picture(const Frame *frame, const Row *row, Bounds box, Bounds view)
{
    const CatalogueEntry *course = row->course;
    const Bounds seen = cropped(box, view);
    if (seen.min.y >= seen.max.y)
        return;
    if (!course) {
        draw_stand_in(frame, row->label, seen);
        return;
    }
    SDL_Surface *picture = course_picture(course);
    if (!picture) {
        canvas_box(frame->canvas, seen, theme_for(catalogue_course(course)->look.place)->deep);
        return;
    }
    const double scale = max_real((box.max.x - box.min.x) / COURSE_PICTURE_WIDTH,
                                  (box.max.y - box.min.y) / COURSE_PICTURE_HEIGHT);
    const Vec2 size = {COURSE_PICTURE_WIDTH * scale, COURSE_PICTURE_HEIGHT * scale};
    const Vec2 corner = vec_along(bounds_centre(box), size, -0.5);
    const Bounds source = {{(seen.min.x - corner.x) / size.x, (seen.min.y - corner.y) / size.y},
                           {(seen.max.x - corner.x) / size.x, (seen.max.y - corner.y) / size.y}};
    canvas_thumbnail(frame->canvas, picture, source, seen);
}

static void draw_difficulty(const Frame *frame, Vec2 left, int difficulty)
{
    const double pitch = 10;
    const Colour colour = difficulty <= 2               ? palette.good
                          : difficulty < DIFFICULTY_MAX ? palette.accent
                                                        : palette.danger;
    canvas_panel(frame->canvas,
                 (Bounds){{left.x, left.y - 8}, {left.x + 8 + pitch * DIFFICULTY_MAX, left.y + 8}},
                 8, palette.panel);
    for (int i = 0; i < DIFFICULTY_MAX; i++)
        canvas_circle(frame->canvas, (Vec2){left.x + 9 + pitch * i, left.y},
                      i < difficulty ? 3 : 1.2, i < difficulty ? colour : palette.muted);
}

void course_card_draw(const Frame *frame, const Row *row, Bounds box, Bounds view, bool focused)
{
    const Bounds card = inset(box, GAP);
    const Bounds picture = {card.min, {card.max.x, card.max.y - CAPTION_HEIGHT}};
    const Colour paper = colour_mix(palette.shade, focused ? palette.accent : palette.muted, 0.16);
    if (focused)
        canvas_panel(frame->canvas, cropped(inset(card, -BORDER), view), BORDER, palette.accent);
    canvas_box(frame->canvas, cropped(card, view), paper);
    draw_picture(frame, row, picture, view);

    const Vec2 badge = {card.min.x + 6, card.min.y + 14};
    const int difficulty = row->course ? catalogue_course(row->course)->look.difficulty : 0;
    if (difficulty > 0 && shows(view, badge.y))
        draw_difficulty(frame, badge, difficulty);
    if (shows(view, badge.y + 4))
        widget_medal(frame, (Vec2){card.max.x - 18, badge.y + 4}, 12, row->medal);

    const double width = card.max.x - card.min.x - 2 * INDENT;
    const Vec2 title = {card.min.x + INDENT, picture.max.y + 14};
    const Vec2 detail = {title.x, title.y + 19};
    if (shows(view, title.y))
        text_draw(frame, title, (TextStyle){16, palette.ink, .bold = focused, .max_width = width},
                  row->label);
    if (shows(view, detail.y))
        text_draw(frame, detail,
                  (TextStyle){13, focused ? palette.ink : palette.muted, .max_width = width},
                  row->detail);
}
