#include "client/app/gfx/shaper.h"

#include "shared/base/memory.h"

#include <emscripten.h>
#include <stdlib.h>

/* shaper.js has these. */
/* clang-format off */
EM_JS(int, page_text_width, (const char *text, int pixels, bool bold), {
    return Module.shaper.width({text: UTF8ToString(text), pixels, bold});
})
EM_JS(int, page_cursor_x, (const char *text, int pixels, bool bold, size_t offset), {
    const before = offset ? UTF8ToString(text, offset).length : 0;
    return Module.shaper.cursorX({text: UTF8ToString(text), pixels, bold}, before);
})
EM_JS(void, page_draw_text, (const char *text, int pixels, bool bold, int rgb, void *image,
                             int width, int height, int x, int y), {
    const line = {text: UTF8ToString(text), pixels, bold};
    HEAPU8.set(Module.shaper.draw(line, rgb, {width, height, x, y}), image);
})
/* clang-format on */

struct Shaper {
    char unused; /* the page has the state */
};

Shaper *shaper_create(void)
{
    return allocate(1, sizeof(Shaper));
}

void shaper_destroy(Shaper *shaper)
{
    free(shaper);
}

bool shaper_is_ready(Shaper *shaper)
{
    (void)shaper;
    return true;
}

int shaper_width(Shaper *shaper, ShaperLine line)
{
    (void)shaper;
    return page_text_width(line.text, line.pixels, line.bold);
}

int shaper_cursor_x(Shaper *shaper, ShaperLine line, size_t offset)
{
    (void)shaper;
    return page_cursor_x(line.text, line.pixels, line.bold, offset);
}

void shaper_draw(Shaper *shaper, ShaperLine line, SDL_Color ink, SDL_Surface *image, SDL_Point pen)
{
    (void)shaper;
    page_draw_text(line.text, line.pixels, line.bold, ink.r << 16 | ink.g << 8 | ink.b,
                   image->pixels, image->w, image->h, pen.x, pen.y);
    /* A canvas has its bytes in the order RGBA. */
    uint32_t *pixels = image->pixels;
    for (int i = 0; i < image->w * image->h; i++)
        pixels[i] = (pixels[i] & 0xFF00FF00) | (pixels[i] >> 16 & 0xFF) | (pixels[i] & 0xFF) << 16;
}
