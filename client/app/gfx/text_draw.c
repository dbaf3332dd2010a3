#include "client/app/gfx/text_draw.h"

#include "client/app/gfx/glyph_atlas.h"

enum { CHARACTERS_MAX = 512, ELLIPSIS = 0x2026 };

typedef struct {
    const uint32_t *codes;
    size_t count;
} Line;

static Glyph glyph_for(const Frame *frame, const TextStyle *style, uint32_t code)
{
    const double pixels = clamp(round(style->size * frame->canvas->space.scale), 6, 400);
    return glyph_atlas_find(frame->glyphs, (GlyphKey){code, (uint16_t)pixels, style->bold});
}

static double advance_of(const Frame *frame, const TextStyle *style, uint32_t code)
{
    return glyph_for(frame, style, code).advance / frame->canvas->space.scale;
}

static double line_width(const Frame *frame, const TextStyle *style, Line line)
{
    double width = 0;
    for (size_t i = 0; i < line.count; i++)
        width += advance_of(frame, style, line.codes[i]);
    return width;
}

static size_t count_within(const Frame *frame, const TextStyle *style, Line line, double room)
{
    for (size_t i = 0; i < line.count; i++) {
        room -= advance_of(frame, style, line.codes[i]);
        if (room < 0)
            return i;
    }
    return line.count;
}

static Line shortened_line(const Frame *frame, const TextStyle *style, const char *text,
                           uint32_t codes[CHARACTERS_MAX])
{
    if (!frame->glyphs)
        return (Line){codes, 0};
    Line line = {codes, glyph_atlas_decode(frame->glyphs, text, codes, CHARACTERS_MAX)};
    if (style->max_width > 0 && count_within(frame, style, line, style->max_width) < line.count) {
        const double room = style->max_width - advance_of(frame, style, ELLIPSIS);
        line.count = count_within(frame, style, line, room);
        codes[line.count++] = ELLIPSIS;
    }
    return line;
}

static void add_glyphs(const Frame *frame, Vec2 pen, const TextStyle *style, Line line,
                       Colour colour)
{
    for (size_t i = 0; i < line.count; i++) {
        const Glyph glyph = glyph_for(frame, style, line.codes[i]);
        const Vec2 size = {glyph.source.w, glyph.source.h};
        const Vec2 from = {glyph.source.x, glyph.source.y};
        /* On whole pixels, glyphs stay as sharp as they were rendered. */
        const Vec2 to = {round(pen.x) + glyph.left, round(pen.y - size.y / 2)};
        if (size.x > 0)
            canvas_glyph(frame->canvas, (Bounds){to, vec_add(to, size)},
                         (Bounds){vec_scale(from, 1.0 / ATLAS_SIZE),
                                  vec_scale(vec_add(from, size), 1.0 / ATLAS_SIZE)},
                         colour);
        pen.x += glyph.advance;
    }
}

static double draw_line(const Frame *frame, Vec2 at, const TextStyle *style, Line line)
{
    static const double share_before[] = {[ALIGN_CENTRE] = 0.5, [ALIGN_RIGHT] = 1};
    const Transform space = frame->canvas->space;
    const double width = line_width(frame, style, line);
    const Vec2 pen =
        transform_to_pixels(space, (Vec2){at.x - width * share_before[style->align], at.y});
    if (style->shadow) {
        const double drop = ceil(style->size * space.scale / 24);
        add_glyphs(frame, vec_add(pen, (Vec2){drop, drop}), style, line,
                   colour_fade(palette.shade, 0.7 * style->colour.a / UINT8_MAX));
    }
    add_glyphs(frame, pen, style, line, style->colour);
    return width;
}

double text_draw(const Frame *frame, Vec2 at, TextStyle style, const char *text)
{
    uint32_t codes[CHARACTERS_MAX];
    return draw_line(frame, at, &style, shortened_line(frame, &style, text, codes));
}

double text_draw_width(const Frame *frame, TextStyle style, const char *text)
{
    uint32_t codes[CHARACTERS_MAX];
    return line_width(frame, &style, shortened_line(frame, &style, text, codes));
}

static size_t first_break(const Frame *frame, const TextStyle *style, Line line)
{
    const size_t fitting = count_within(frame, style, line, style->max_width);
    if (fitting == line.count)
        return fitting;
    for (size_t i = fitting; i > 0; i--)
        if (line.codes[i] == ' ')
            return i + 1;
    return fitting > 0 ? fitting : 1;
}

/* Returns the paragraph's height, and draws it unless `at` is NULL. */
static double wrap(const Frame *frame, const Vec2 *at, const TextStyle *style, const char *text)
{
    uint32_t codes[CHARACTERS_MAX];
    Line rest = {codes, glyph_atlas_decode(frame->glyphs, text, codes, CHARACTERS_MAX)};
    double height = 0;
    while (rest.count > 0) {
        const size_t count = first_break(frame, style, rest);
        if (at)
            draw_line(frame, (Vec2){at->x, at->y + height}, style, (Line){rest.codes, count});
        rest = (Line){rest.codes + count, rest.count - count};
        height += 1.45 * style->size;
    }
    return height;
}

void text_draw_paragraph(const Frame *frame, Vec2 at, TextStyle style, const char *text)
{
    wrap(frame, &at, &style, text);
}

double text_paragraph_height(const Frame *frame, TextStyle style, const char *text)
{
    return wrap(frame, NULL, &style, text);
}

/* Converts `style` from layout units to the current space. */
static TextStyle tag_style(const Frame *frame, TextStyle style)
{
    const double factor = canvas_layout_scale(frame->canvas) / frame->canvas->space.scale;
    /* Round first, so that floating-point error cannot change the font's pixel size. */
    style.size =
        round(style.size * canvas_layout_scale(frame->canvas)) / frame->canvas->space.scale;
    style.max_width *= factor;
    style.align = ALIGN_CENTRE;
    return style;
}

Bounds text_draw_tag_bounds(const Frame *frame, Vec2 at, TextStyle style, const char *text)
{
    style = tag_style(frame, style);
    const Vec2 half = {text_draw_width(frame, style, text) / 2 + 0.55 * style.size,
                       0.72 * style.size};
    return (Bounds){vec_sub(at, half), vec_add(at, half)};
}

void text_draw_tag(const Frame *frame, Vec2 at, TextStyle style, Colour fill, const char *text)
{
    if (!frame->glyphs)
        return;
    const Bounds pill = text_draw_tag_bounds(frame, at, style, text);
    canvas_panel(frame->canvas, pill, (pill.max.y - pill.min.y) / 2, fill);
    text_draw(frame, at, tag_style(frame, style), text);
}
