#include "client/app/gfx/shaper.h"

#include "shared/base/memory.h"

#include <SDL_atomic.h>
#include <SDL_thread.h>
#include <pango/pangocairo.h>
#include <stdlib.h>

struct Shaper {
    SDL_Thread *loader; /* it has the rest to itself until `ready` */
    SDL_atomic_t ready;
    PangoFontMap *fonts;
    PangoLayout *layout;
};

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* Fontconfig keeps its configuration until exit, and points to parts of it by offsets, which the
 * leak checker cannot follow. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig.so\n";
}
#endif

static PangoLayout *lay_out(Shaper *shaper, ShaperLine line)
{
    PangoFontDescription *font = pango_font_description_from_string("DejaVu Sans,sans-serif");
    pango_font_description_set_absolute_size(font, line.pixels * PANGO_SCALE);
    pango_font_description_set_weight(font, line.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(shaper->layout, font);
    pango_font_description_free(font);
    pango_layout_set_text(shaper->layout, line.text, -1);
    return shaper->layout;
}

/* Fontconfig takes seconds if it has no cache yet. */
static int load_fonts(void *data)
{
    Shaper *shaper = data;
    shaper->fonts = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(shaper->fonts);
    pango_context_set_base_dir(context, PANGO_DIRECTION_LTR);
    /* The background is not known, so the edges cannot be coloured for an LCD. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    shaper->layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_auto_dir(shaper->layout, FALSE);
    pango_layout_set_single_paragraph_mode(shaper->layout, TRUE);
    /* Pango loads nothing until it has a line to lay out. This one needs a fallback font. */
    shaper_width(shaper, (ShaperLine){"a\u5C71", 15, false});
    SDL_AtomicSet(&shaper->ready, 1);
    return 0;
}

Shaper *shaper_create(void)
{
    Shaper *shaper = allocate(1, sizeof *shaper);
    shaper->loader = SDL_CreateThread(load_fonts, "fonts", shaper);
    if (!shaper->loader)
        load_fonts(shaper);
    return shaper;
}

void shaper_destroy(Shaper *shaper)
{
    if (!shaper)
        return;
    SDL_WaitThread(shaper->loader, NULL);
    g_object_unref(shaper->layout);
    g_object_unref(shaper->fonts);
    free(shaper);
}

bool shaper_is_ready(Shaper *shaper)
{
    return SDL_AtomicGet(&shaper->ready) != 0;
}

int shaper_width(Shaper *shaper, ShaperLine line)
{
    int width = 0;
    pango_layout_get_pixel_size(lay_out(shaper, line), &width, NULL);
    return width;
}

int shaper_cursor_x(Shaper *shaper, ShaperLine line, size_t offset)
{
    /* The cursor follows the character before it, whichever way that runs. */
    const char *before = g_utf8_find_prev_char(line.text, line.text + offset);
    while (before && g_unichar_type(g_utf8_get_char(before)) == G_UNICODE_FORMAT)
        before = g_utf8_find_prev_char(line.text, before);
    int x = 0;
    pango_layout_line_index_to_x(pango_layout_get_line_readonly(lay_out(shaper, line), 0),
                                 before ? (int)(before - line.text) : (int)offset, before != NULL,
                                 &x);
    return PANGO_PIXELS(x);
}

void shaper_draw(Shaper *shaper, ShaperLine line, SDL_Color ink, SDL_Surface *image, SDL_Point pen)
{
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        image->pixels, CAIRO_FORMAT_ARGB32, image->w, image->h, image->pitch);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_source_rgb(cairo, ink.r / 255.0, ink.g / 255.0, ink.b / 255.0);
    cairo_move_to(cairo, pen.x, pen.y);
    pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(lay_out(shaper, line), 0));
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);

    /* Cairo's colours are multiplied by their alpha, and the atlas's are not. */
    uint32_t *pixels = image->pixels;
    for (int i = 0; i < image->h * image->pitch / 4; i++) {
        const uint32_t alpha = pixels[i] >> 24;
        uint32_t straight = alpha << 24;
        for (int shift = 0; alpha > 0 && shift < 24; shift += 8)
            straight |= SDL_min((pixels[i] >> shift & 0xFF) * 255 / alpha, 255) << shift;
        pixels[i] = straight;
    }
}
