/* Text on a canvas. Positions and sizes are in the canvas's present space. */
#pragma once

#include "client/app/gfx/frame.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    double size; /* each size fills more of the atlas, so do not animate it */
    Colour colour;
    Align align;
    bool bold;
    bool shadow;      /* for text that has no panel behind it */
    double max_width; /* longer text ends in an ellipsis; 0: no limit */
} TextStyle;

/* One line, with its middle at the height of `at`. Returns its width. */
double text_draw(const Frame *frame, Vec2 at, TextStyle style, const char *text);
double text_width(const Frame *frame, TextStyle style, const char *text);

/* Wraps at `max_width`, between words where it can. `at` places the first line. */
void text_draw_paragraph(const Frame *frame, Vec2 at, TextStyle style, const char *text);
double text_paragraph_height(const Frame *frame, TextStyle style, const char *text);

/* A label on a pill of `fill`, centred on `at`. Its style is in layout units whatever the present
 * space, so that it stays the same size as a camera zooms. */
void text_draw_tag(const Frame *frame, Vec2 at, TextStyle style, Colour fill, const char *text);
/* What that tag would cover, in the present space. */
Bounds text_tag_bounds(const Frame *frame, Vec2 at, TextStyle style, const char *text);
