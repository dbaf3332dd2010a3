#pragma once

#include "client/view/gfx/canvas.h"

/* What everything that draws is given. */
typedef struct {
    Canvas *canvas;
    struct Glyphs *glyphs;
    Vec2 size;                   /* of the window, in layout units */
    double now;                  /* seconds, for animation */
    const struct Keymap *keymap; /* for naming keys; NULL: the default */
    struct Speaker *speaker;     /* NULL is silence */
    bool reduced_motion;         /* the viewer wants no shake, debris or parallax */
} Frame;
