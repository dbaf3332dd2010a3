#pragma once

#include "client/app/gfx/canvas.h"
#include "shared/course/look.h"

/* The draw context, which every drawing function takes. */
typedef struct {
    Canvas *canvas;
    struct GlyphAtlas *glyphs;   /* NULL for a course's picture, which has no text */
    Vec2 size;                   /* of the window, in layout units */
    double now;                  /* seconds, for animation */
    const struct Keymap *keymap; /* for key labels; NULL means the default keymap */
    struct Touch *touch;         /* takes the touch targets; NULL unless a finger was used last */
    struct AudioDevice *audio;   /* NULL if there is no sound */
    bool reduced_motion;         /* no camera shake, debris, parallax or weather */
    const Look *look;            /* of the course that is being drawn; NULL is the plain harbour */
    struct ArtStore *art_store;  /* NULL if no art can be drawn */
    const struct LoadedArt *art; /* of the course that is being drawn, or NULL */
} Frame;
