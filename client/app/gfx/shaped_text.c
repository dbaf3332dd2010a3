#include "client/app/gfx/shaped_text.h"

#include "client/app/gfx/unicode.h"

#include <string.h>

/* Unicode's own isolates differ only in their last byte. */
static const char isolate_lead[] = "\xE2\x81";
enum { LEFT_TO_RIGHT = 0xA6, RIGHT_TO_LEFT = 0xA7, END = 0xA9 };

static const char ellipsis[] = "…";

/* The last byte of the isolate that starts `text`, or 0. */
static uint8_t isolate_at(const char *text)
{
    const uint8_t last = strncmp(text, isolate_lead, 2) == 0 ? (uint8_t)text[2] : 0;
    return last == LEFT_TO_RIGHT || last == RIGHT_TO_LEFT || last == END ? last : 0;
}

static void write_isolate(char *out, uint8_t last)
{
    out[0] = isolate_lead[0];
    out[1] = isolate_lead[1];
    out[2] = (char)last;
}

static bool stands_alone(const char *text)
{
    for (; *text; text++)
        if (unicode_is_isolate(text) || (*text >= 'a' && *text <= 'z'))
            return false;
    return true;
}

/* Unicode's isolate for the one of unicode.h that starts `text`. */
static uint8_t isolate_for(const char *text)
{
    if (strncmp(text, ISOLATE_END, ISOLATE_BYTES) == 0)
        return END;
    return strncmp(text, ISOLATE_RIGHT_TO_LEFT, ISOLATE_BYTES) == 0 ? RIGHT_TO_LEFT : LEFT_TO_RIGHT;
}

/* Writes `text` with Unicode's isolates. Returns where its byte `offset` went. */
static size_t convert(char out[SHAPED_TEXT_SIZE], const char *text, size_t offset)
{
    /* It leaves room for a pair of isolates, and for an ellipsis. */
    const size_t limit = SHAPED_TEXT_SIZE - 2 * ISOLATE_BYTES - sizeof ellipsis;
    const bool alone = stands_alone(text);
    size_t used = 0;
    size_t moved = 0;
    bool within = false;
    for (size_t at = 0, size = 0; text[at]; at += size) {
        size_t run = within ? 0 : unicode_right_to_left_run(text + at);
        if (run > 0 && at == 0 && alone)
            run = strlen(text);
        size = run > 0 ? run : unicode_character_size(text + at);
        if (used + size > limit)
            break;
        if (run > 0) {
            write_isolate(out + used, RIGHT_TO_LEFT);
            used += ISOLATE_BYTES;
        }
        if (offset > at || at == 0)
            moved = used + SDL_min(offset - at, size);
        memcpy(out + used, text + at, size);
        if (unicode_is_isolate(text + at)) {
            write_isolate(out + used, isolate_for(text + at));
            within = isolate_for(text + at) != END;
        }
        used += size;
        if (run > 0) {
            write_isolate(out + used, END);
            used += ISOLATE_BYTES;
        }
    }
    out[used] = '\0';
    return moved;
}

ShapedText shaped_text_from(const char *text, uint16_t pixels, bool bold)
{
    ShapedText shaped = {pixels, bold, ""};
    convert(shaped.text, text, 0);
    return shaped;
}

size_t shaped_text_offset(const char *text, size_t offset)
{
    char converted[SHAPED_TEXT_SIZE];
    return convert(converted, text, offset);
}

static ShapedText start_of(const ShapedText *text, size_t size, const char *ending)
{
    ShapedText start = *text;
    SDL_strlcpy(start.text + size, ending, sizeof start.text - size);
    return start;
}

/* The bytes of as many whole graphemes as fit in `room` with `ending` after them. */
static size_t size_within(GlyphAtlas *glyphs, const ShapedText *text, const char *ending,
                          double room)
{
    uint16_t ends[SHAPED_TEXT_SIZE] = {0};
    size_t most = 0;
    for (; text->text[ends[most]]; most++)
        ends[most + 1] = (uint16_t)grapheme_after(text->text, ends[most]);
    size_t fitting = 0;
    while (fitting < most) {
        const size_t middle = (fitting + most + 1) / 2;
        const ShapedText start = start_of(text, ends[middle], ending);
        if (glyph_atlas_line_width(glyphs, &start) <= room)
            fitting = middle;
        else
            most = middle - 1;
    }
    return ends[fitting];
}

void shaped_text_shorten(GlyphAtlas *glyphs, ShapedText *text, double room)
{
    if (glyph_atlas_line_width(glyphs, text) > room)
        *text = start_of(text, size_within(glyphs, text, ellipsis, room), ellipsis);
}

static size_t first_break(GlyphAtlas *glyphs, const ShapedText *rest, double room)
{
    const char *text = rest->text;
    if (glyph_atlas_line_width(glyphs, rest) <= room)
        return strlen(text);
    const size_t fitting = size_within(glyphs, rest, "", room);
    /* A script that has no spaces would leave the name before it alone on its line. */
    for (size_t i = fitting; i > fitting / 2; i--)
        if (text[i] == ' ')
            return i + 1;
    size_t first = 0;
    while (isolate_at(text + first))
        first += ISOLATE_BYTES;
    return fitting > first ? fitting : grapheme_after(text, first);
}

ShapedText shaped_text_take_line(GlyphAtlas *glyphs, ShapedText *rest, double room)
{
    size_t size = first_break(glyphs, rest, room);
    while (isolate_at(rest->text + size) == END)
        size += ISOLATE_BYTES;
    const ShapedText line = start_of(rest, size, "");
    uint8_t open = END;
    for (const char *at = line.text; *at; at++)
        open = isolate_at(at) ? isolate_at(at) : open;
    if (open != END && rest->text[size]) {
        size -= ISOLATE_BYTES;
        write_isolate(rest->text + size, open);
    }
    memmove(rest->text, rest->text + size, strlen(rest->text + size) + 1);
    return line;
}
