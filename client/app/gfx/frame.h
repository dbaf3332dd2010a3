#pragma once

#include "client/app/gfx/canvas.h"

/* What everything that draws is given. */
typedef struct {
    Canvas *canvas;
    struct GlyphAtlas *glyphs;
    Vec2 size;                   /* of the window, in layout units */
    double now;                  /* seconds, for animation */
    const struct Keymap *keymap; /* for naming keys; NULL: the default */
    struct AudioDevice *audio;   /* NULL is silence */
    bool reduced_motion;         /* the viewer wants no shake, debris or parallax */
} Frame;
