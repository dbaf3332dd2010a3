#include "client/app/gfx/text_draw.h"

#include "client/app/gfx/shaped_text.h"
#include "shared/base/text.h"

enum { CHARACTERS_MAX = 512, ELLIPSIS = 0x2026 };

/* Either characters that stand side by side, or `shaped`. */
typedef struct {
    const uint32_t *codes;
    size_t count;
    ShapedText *shaped;
} Line;

/* What a Line points into. */
typedef struct {
    uint32_t codes[CHARACTERS_MAX];
    ShapedText shaped;
} LineBuffer;

static uint16_t pixels_of(const Frame *frame, const TextStyle *style)
{
    return (uint16_t)clamp(round(style->size * frame->canvas->space.scale), 6, 400);
}

static Line line_of(const Frame *frame, const TextStyle *style, const char *text,
                    LineBuffer *buffer)
{
    if (!frame->glyphs)
        return (Line){.codes = buffer->codes};
    const size_t count = glyph_atlas_decode(frame->glyphs, text, buffer->codes, CHARACTERS_MAX);
    if (!glyph_atlas_needs_shaper(frame->glyphs, buffer->codes, count))
        return (Line){buffer->codes, count, NULL};
    /* The shaper takes only valid UTF-8. */
    char plain[SHAPED_TEXT_SIZE];
    text_copy(plain, sizeof plain, text);
    buffer->shaped = shaped_text_from(plain, pixels_of(frame, style), style->bold);
    return (Line){buffer->codes, 0, &buffer->shaped};
}

static Glyph glyph_for(const Frame *frame, const TextStyle *style, uint32_t code)
{
    return glyph_atlas_find(frame->glyphs, (GlyphKey){code, pixels_of(frame, style), style->bold});
}

static double advance_of(const Frame *frame, const TextStyle *style, uint32_t code)
{
    return glyph_for(frame, style, code).advance / frame->canvas->space.scale;
}

static double line_width(const Frame *frame, const TextStyle *style, Line line)
{
    if (line.shaped)
        return glyph_atlas_line_width(frame->glyphs, line.shaped) / frame->canvas->space.scale;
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
                           LineBuffer *buffer)
{
    Line line = line_of(frame, style, text, buffer);
    if (style->max_width > 0 && line.shaped)
        shaped_text_shorten(frame->glyphs, line.shaped,
                            style->max_width * frame->canvas->space.scale);
    if (style->max_width > 0 && count_within(frame, style, line, style->max_width) < line.count) {
        const double room = style->max_width - advance_of(frame, style, ELLIPSIS);
        line.count = count_within(frame, style, line, room);
        buffer->codes[line.count++] = ELLIPSIS;
    }
    return line;
}

static void add_glyph(const Frame *frame, Vec2 pen, Glyph glyph, Colour tint)
{
    const Vec2 size = {glyph.source.w, glyph.source.h};
    const Vec2 from = {glyph.source.x, glyph.source.y};
    /* On whole pixels, glyphs stay as sharp as they were rendered. */
    const Vec2 to = {round(pen.x) + glyph.left, round(pen.y - size.y / 2)};
    if (size.x > 0)
        canvas_glyph(frame->canvas, (Bounds){to, vec_add(to, size)},
                     (Bounds){vec_scale(from, 1.0 / ATLAS_SIZE),
                              vec_scale(vec_add(from, size), 1.0 / ATLAS_SIZE)},
                     tint);
}

static void add_glyphs(const Frame *frame, Vec2 pen, const TextStyle *style, Line line,
                       Colour colour)
{
    if (line.shaped) {
        /* The image has the style's colour, so only a shadow tints it. */
        const SDL_Color ink = {style->colour.r, style->colour.g, style->colour.b, UINT8_MAX};
        const bool inked = colour.r == ink.r && colour.g == ink.g && colour.b == ink.b;
        add_glyph(frame, pen, glyph_atlas_find_line(frame->glyphs, line.shaped, ink),
                  inked ? (Colour){UINT8_MAX, UINT8_MAX, UINT8_MAX, colour.a} : colour);
    }
    for (size_t i = 0; i < line.count; i++) {
        const Glyph glyph = glyph_for(frame, style, line.codes[i]);
        add_glyph(frame, pen, glyph, colour);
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
    LineBuffer buffer;
    return draw_line(frame, at, &style, shortened_line(frame, &style, text, &buffer));
}

double text_draw_width(const Frame *frame, TextStyle style, const char *text)
{
    LineBuffer buffer;
    return line_width(frame, &style, shortened_line(frame, &style, text, &buffer));
}

double text_cursor_x(const Frame *frame, TextStyle style, const char *text, size_t offset)
{
    LineBuffer buffer;
    Line line = line_of(frame, &style, text, &buffer);
    if (!line.shaped) {
        line.count = SDL_min(line.count, SDL_utf8strnlen(text, offset));
        return line_width(frame, &style, line);
    }
    return glyph_atlas_cursor_x(frame->glyphs, line.shaped, shaped_text_offset(text, offset)) /
           frame->canvas->space.scale;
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
    LineBuffer buffer;
    Line rest = line_of(frame, style, text, &buffer);
    double height = 0;
    while (rest.shaped ? rest.shaped->text[0] != '\0' : rest.count > 0) {
        ShapedText shaped;
        Line line = {.codes = rest.codes};
        if (rest.shaped) {
            shaped = shaped_text_take_line(frame->glyphs, rest.shaped,
                                           style->max_width * frame->canvas->space.scale);
            line.shaped = &shaped;
        } else {
            line.count = first_break(frame, style, rest);
            rest = (Line){rest.codes + line.count, rest.count - line.count, NULL};
        }
        if (at)
            draw_line(frame, (Vec2){at->x, at->y + height}, style, line);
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
