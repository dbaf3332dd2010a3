/* Lays out one line of any script in the system's fonts: font fallback, direction and shaping.
 * Pango does it on a desktop (native/shaper.c), and the browser in a page (web/shaper.c). */
#pragma once

#include <SDL_surface.h>
#include <stdbool.h>

typedef struct Shaper Shaper;

typedef struct {
    const char *text; /* valid UTF-8; it runs from left to right, except as its isolates say */
    int pixels;       /* the font's size */
    bool bold;
} ShaperLine;

/* Starts to load the system's fonts, and does not wait for them. */
Shaper *shaper_create(void);
/* Accepts NULL. */
void shaper_destroy(Shaper *shaper);

/* The functions below may be called once this is true. */
bool shaper_is_ready(Shaper *shaper);

int shaper_width(Shaper *shaper, ShaperLine line);
/* From the line's left edge to a cursor that has `offset` bytes before it. */
int shaper_cursor_x(Shaper *shaper, ShaperLine line, size_t offset);
/* `image` is clear and ARGB8888. `pen` is the baseline's left end. Emoji keep their colours. */
void shaper_draw(Shaper *shaper, ShaperLine line, SDL_Color ink, SDL_Surface *image, SDL_Point pen);
