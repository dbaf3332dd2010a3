/* Text layout and drawing. Positions and sizes are in the canvas's current space. Pass a name
 * or a message through `isolated` to make it part of a longer line. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/app/gfx/unicode.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    double size; /* each size fills more of the atlas, so do not animate it */
    Colour colour;
    Align align;
    bool bold;
    bool shadow;      /* for text that has no panel behind it */
    double max_width; /* longer text ends in an ellipsis; 0: no limit */
} TextStyle;

/* Draws one line, centred vertically on `at`. Returns its width. */
double text_draw(const Frame *frame, Vec2 at, TextStyle style, const char *text);
double text_draw_width(const Frame *frame, TextStyle style, const char *text);
/* From the left edge of the whole line to a cursor that has `offset` bytes before it. */
double text_cursor_x(const Frame *frame, TextStyle style, const char *text, size_t offset);

/* Wraps at `max_width`, between words where it can. `at` places the first line. */
void text_draw_paragraph(const Frame *frame, Vec2 at, TextStyle style, const char *text);
double text_paragraph_height(const Frame *frame, TextStyle style, const char *text);

/* Draws a label on a rounded background of `fill`, centred on `at`. The style is always in layout
 * units, so that the label keeps its size as the camera zooms. */
void text_draw_tag(const Frame *frame, Vec2 at, TextStyle style, Colour fill, const char *text);
/* The area that text_draw_tag would cover, in the current space. */
Bounds text_draw_tag_bounds(const Frame *frame, Vec2 at, TextStyle style, const char *text);
