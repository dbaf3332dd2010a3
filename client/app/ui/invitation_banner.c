#include "client/app/ui/invitation_banner.h"

#include "client/app/gfx/text_draw.h"

#include <math.h>

enum { HEIGHT_WITH_CODE = 184, HEIGHT_OF_NOTE = 84, GAP = 14, SMALLEST_TEXT = 10 };

/* Each module is a whole number of pixels, for the scanner's sake. */
double invitation_draw_code(const Frame *frame, const LocalInvitation *invitation, Vec2 at,
                            double room)
{
    const Colour white = {255, 255, 255, 255}, black = {0, 0, 0, 255};
    const double pixel = 1 / canvas_layout_scale(frame->canvas);
    const double module = max_real(1, floor(room / invitation->qr_size / pixel)) * pixel;
    const double side = invitation->qr_size * module;
    at = (Vec2){round(at.x / pixel) * pixel, round(at.y / pixel) * pixel};
    canvas_box(frame->canvas, (Bounds){at, {at.x + side, at.y + side}}, white);
    for (int row = 0; row < invitation->qr_size; row++) {
        for (int column = 0; column < invitation->qr_size; column++) {
            const Vec2 corner = {at.x + column * module, at.y + row * module};
            if (invitation->qr_dark[row][column])
                canvas_box(frame->canvas, (Bounds){corner, {corner.x + module, corner.y + module}},
                           black);
        }
    }
    return side;
}

/* Returns the height taken. */
static double draw_link(const Frame *frame, const char *link, Bounds box)
{
    TextStyle style = {22, palette.accent, .bold = true};
    while (style.size > SMALLEST_TEXT &&
           text_draw_width(frame, style, link) > box.max.x - box.min.x)
        style.size -= 2;
    text_draw(frame, (Vec2){box.min.x, box.min.y + 0.6 * style.size}, style, link);
    return 1.6 * style.size;
}

static void draw_note(const Frame *frame, const LocalInvitation *invitation, Bounds box)
{
    TextStyle style = {
        16, invitation->trouble ? colour_mix(palette.danger, palette.ink, 0.5) : palette.ink,
        .max_width = box.max.x - box.min.x};
    while (style.size > SMALLEST_TEXT &&
           text_paragraph_height(frame, style, invitation->note) > box.max.y - box.min.y)
        style.size -= 2;
    text_draw_paragraph(frame, (Vec2){box.min.x, box.min.y + 0.6 * style.size}, style,
                        invitation->note);
}

static void draw(const void *context, const Frame *frame, Bounds box)
{
    const LocalInvitation *invitation = context;
    box.max.y -= GAP;
    const double room = min_real(box.max.y - box.min.y, (box.max.x - box.min.x) / 3);
    if (invitation->qr_size > 0)
        box.min.x += invitation_draw_code(frame, invitation, box.min, room) + GAP;
    if (invitation->link[0])
        box.min.y += draw_link(frame, invitation->link, box);
    draw_note(frame, invitation, box);
}

MenuBanner invitation_banner(const LocalInvitation *invitation)
{
    if (!invitation->link[0] && !invitation->note[0])
        return (MenuBanner){0};
    return (MenuBanner){invitation->link[0] ? HEIGHT_WITH_CODE : HEIGHT_OF_NOTE, draw, invitation};
}
