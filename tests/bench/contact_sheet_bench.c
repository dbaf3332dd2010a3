/* Renders every built-in course's picture onto one sheet, with the places in order, and saves it as
 * the BMP file that its argument names. Prints the CPU time that importing and rendering took. */
#include "client/app/gfx/glyph_atlas.h"
#include "client/app/render/course_picture.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { COLUMNS = 6, GAP = 6, CAPTION = 30, FONT_PIXELS = 20 };
enum { WIDTH = COURSE_PICTURE_WIDTH + GAP, HEIGHT = COURSE_PICTURE_HEIGHT + CAPTION };

static double cpu_ms(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static void caption(SDL_Surface *sheet, GlyphAtlas *glyphs, SDL_Point at, const char *text)
{
    uint32_t codes[TITLE_SIZE];
    const size_t count = glyph_atlas_decode(glyphs, text, codes, TITLE_SIZE);
    for (size_t i = 0; i < count; i++) {
        const Glyph glyph = glyph_atlas_find(glyphs, (GlyphKey){codes[i], FONT_PIXELS, false});
        SDL_Surface *atlas = (SDL_Surface *)glyph_atlas_take_changes(glyphs, &(SDL_Rect){0});
        SDL_BlitSurface(atlas, &glyph.source, sheet, &(SDL_Rect){at.x + glyph.left, at.y, 0, 0});
        at.x += glyph.advance;
    }
}

/* Returns the longest that a picture took, in milliseconds. */
static double fill_sheet(SDL_Surface *sheet, GlyphAtlas *glyphs)
{
    double longest = 0;
    int cell = 0;
    for (Place place = 0; place < PLACE_COUNT; place++) {
        for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
            const Course *course = catalogue_course(entry);
            if (course->look.place != place)
                continue;
            const SDL_Point at = {GAP + cell % COLUMNS * WIDTH, GAP + cell / COLUMNS * HEIGHT};
            const double began = cpu_ms();
            SDL_Surface *picture = course_picture_render(course);
            longest = max_real(longest, cpu_ms() - began);
            SDL_BlitSurface(picture, NULL, sheet, &(SDL_Rect){at.x, at.y, 0, 0});
            SDL_FreeSurface(picture);
            caption(sheet, glyphs, (SDL_Point){at.x, at.y + COURSE_PICTURE_HEIGHT}, course->title);
            cell++;
        }
    }
    return longest;
}

int main(int argc, char **argv)
{
    Error error = {.text = "usage: contact_sheet_bench SHEET.bmp"};
    GlyphAtlas *glyphs = argc == 2 ? glyph_atlas_create(&error) : NULL;
    if (!glyphs) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILURE;
    }
    const double began = cpu_ms();
    int count = 0;
    for (; catalogue[count].name; count++)
        catalogue_course(&catalogue[count]);
    const double imported = cpu_ms();
    SDL_Surface *sheet = SDL_CreateRGBSurfaceWithFormat(
        0, GAP + COLUMNS * WIDTH, GAP + (count + COLUMNS - 1) / COLUMNS * HEIGHT, 24,
        SDL_PIXELFORMAT_RGB24);
    const double longest = fill_sheet(sheet, glyphs);
    printf("%d courses: %.1f ms to import them all; a picture takes %.1f ms, and at most %.1f ms\n",
           count, imported - began, (cpu_ms() - imported) / count, longest);
    const bool saved = SDL_SaveBMP(sheet, argv[1]) == 0;
    if (!saved)
        fprintf(stderr, "%s\n", SDL_GetError());
    SDL_FreeSurface(sheet);
    glyph_atlas_destroy(glyphs);
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
