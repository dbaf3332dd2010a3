/* The glyph cache: renders the embedded fonts into one texture atlas, a character at a time as
 * needed. Text that they cannot show so goes in a line at a time, from the shaper. It needs no
 * window. */
#pragma once

#include "shared/base/error.h"
#include "shared/sim/vec.h"

#include <SDL.h>

enum { ATLAS_SIZE = 2048, SHAPED_TEXT_SIZE = 1024 };

typedef struct GlyphAtlas GlyphAtlas;

typedef struct {
    uint32_t code;
    uint16_t pixels; /* the font's size */
    bool bold;
} GlyphKey;

typedef struct {
    SDL_Rect source; /* in the atlas; a line high, and empty if there is nothing to draw */
    int left;        /* from the pen to the source's left edge */
    int advance;
} Glyph;

typedef struct {
    uint16_t pixels; /* the font's size */
    bool bold;
    char text[SHAPED_TEXT_SIZE];
} ShapedText;

GlyphAtlas *glyph_atlas_create(Error *error);
/* Accepts NULL. */
void glyph_atlas_destroy(GlyphAtlas *glyphs);

/* Call it before each frame. It clears the atlas if that has filled up. */
void glyph_atlas_begin(GlyphAtlas *glyphs);
Glyph glyph_atlas_find(GlyphAtlas *glyphs, GlyphKey key);

/* Whether these cannot be drawn side by side from the embedded fonts. */
bool glyph_atlas_needs_shaper(GlyphAtlas *glyphs, const uint32_t *codes, size_t count);
/* The first call starts to load the system's fonts. Until they have come, shaped lines have no
 * width and no image. */
bool glyph_atlas_can_shape(GlyphAtlas *glyphs);
int glyph_atlas_line_width(GlyphAtlas *glyphs, const ShapedText *line);
/* The whole line as one glyph. It is in the colour `ink` already, since emoji must not be tinted.
 */
Glyph glyph_atlas_find_line(GlyphAtlas *glyphs, const ShapedText *line, SDL_Color ink);
/* From the line's left edge to a cursor that has `offset` bytes before it. */
int glyph_atlas_cursor_x(GlyphAtlas *glyphs, const ShapedText *line, size_t offset);

/* Returns how many characters of the UTF-8 `text` it put in `codes`. It stops at a bad byte. */
size_t glyph_atlas_decode(GlyphAtlas *glyphs, const char *text, uint32_t *codes, size_t capacity);

/* The ARGB8888 atlas, and the part that has changed since the last call. */
const SDL_Surface *glyph_atlas_take_changes(GlyphAtlas *glyphs, SDL_Rect *changed);
