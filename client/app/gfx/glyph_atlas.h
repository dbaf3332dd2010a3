/* The glyph cache: renders the embedded fonts into one texture atlas, a character at a time as
 * needed. It needs no window. */
#pragma once

#include "shared/base/error.h"
#include "shared/sim/vec.h"

#include <SDL.h>

enum { ATLAS_SIZE = 2048 };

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

GlyphAtlas *glyph_atlas_create(Error *error);
/* Accepts NULL. */
void glyph_atlas_destroy(GlyphAtlas *glyphs);

/* Call it before each frame. It clears the atlas if that has filled up. */
void glyph_atlas_begin(GlyphAtlas *glyphs);
Glyph glyph_atlas_find(GlyphAtlas *glyphs, GlyphKey key);

/* Returns how many characters of the UTF-8 `text` it put in `codes`. It stops at a bad byte. */
size_t glyph_atlas_decode(GlyphAtlas *glyphs, const char *text, uint32_t *codes, size_t capacity);

/* The ARGB8888 atlas, and the part that has changed since the last call. */
const SDL_Surface *glyph_atlas_take_changes(GlyphAtlas *glyphs, SDL_Rect *changed);
