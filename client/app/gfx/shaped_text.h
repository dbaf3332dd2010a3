/* Fits text that needs the shaper into lines: its direction, its ellipsis and its wrapping. Widths
 * are in pixels. */
#pragma once

#include "client/app/gfx/glyph_atlas.h"

/* Takes text as it is given to text_draw. If it starts from right to left, and has no isolate and
 * no small Latin letter, it is a name or a message alone, and all runs that way. Any other line
 * runs from left to right, and its right-to-left words are isolated if they are not yet. */
ShapedText shaped_text_from(const char *text, uint16_t pixels, bool bold);
/* Where the byte `offset` of `text` is in the result of shaped_text_from. */
size_t shaped_text_offset(const char *text, size_t offset);

/* If it is wider than `room`, whole graphemes at its end give way to an ellipsis. */
void shaped_text_shorten(GlyphAtlas *glyphs, ShapedText *text, double room);

/* Takes the first line out of `rest`: up to a space if it can, and at least one grapheme. An
 * isolate that is open at the break goes on in `rest`. */
ShapedText shaped_text_take_line(GlyphAtlas *glyphs, ShapedText *rest, double room);
