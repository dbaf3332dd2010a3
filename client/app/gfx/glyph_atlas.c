#include "client/app/gfx/glyph_atlas.h"

#include "client/app/shell.h"
#include "shared/base/memory.h"
#include "shared/sim/random.h"

#include <SDL_ttf.h>
#include <stdlib.h>
#include <string.h>

extern const Embedded embedded_fonts[]; /* regular, then bold */

enum { FONT_COUNT = 2, TABLE_SIZE = 8192 };

typedef struct {
    uint64_t id; /* 0: free */
    Glyph glyph;
} Entry;

struct GlyphAtlas {
    TTF_Font *fonts[FONT_COUNT];
    SDL_iconv_t decoder;
    SDL_Surface *atlas;
    SDL_Rect row; /* the used part of the row being filled */
    SDL_Rect changed;
    bool full;
    bool lacks_glyph, has_full_fonts;
    size_t count;
    Entry table[TABLE_SIZE];
};

/* A font that cannot be opened leaves the one before in use. */
static void open_fonts(GlyphAtlas *glyphs, const Embedded files[FONT_COUNT])
{
    for (int i = 0; i < FONT_COUNT; i++) {
        TTF_Font *font =
            TTF_OpenFontRW(SDL_RWFromConstMem(files[i].bytes, (int)files[i].size), 1, 16);
        if (!font)
            continue;
        TTF_CloseFont(glyphs->fonts[i]);
        glyphs->fonts[i] = font;
    }
}

GlyphAtlas *glyph_atlas_create(Error *error)
{
    if (TTF_Init() != 0) {
        error_set(error, "cannot start SDL_ttf: %s", TTF_GetError());
        return NULL;
    }
    GlyphAtlas *glyphs = allocate(1, sizeof *glyphs);
    open_fonts(glyphs, embedded_fonts);
    glyphs->decoder = SDL_iconv_open("UTF-32LE", "UTF-8");
    glyphs->atlas =
        SDL_CreateRGBSurfaceWithFormat(0, ATLAS_SIZE, ATLAS_SIZE, 32, SDL_PIXELFORMAT_ARGB8888);
    if (glyphs->fonts[0] && glyphs->fonts[1] && glyphs->atlas)
        return glyphs;
    error_set(error, "cannot load the fonts: %s", SDL_GetError());
    glyph_atlas_destroy(glyphs);
    return NULL;
}

void glyph_atlas_destroy(GlyphAtlas *glyphs)
{
    if (!glyphs)
        return;
    for (int i = 0; i < FONT_COUNT; i++)
        TTF_CloseFont(glyphs->fonts[i]);
    SDL_iconv_close(glyphs->decoder);
    SDL_FreeSurface(glyphs->atlas);
    free(glyphs);
    TTF_Quit();
}

void glyph_atlas_begin(GlyphAtlas *glyphs)
{
    const Embedded *more =
        glyphs->lacks_glyph && !glyphs->has_full_fonts ? shell_full_fonts() : NULL;
    if (more) {
        open_fonts(glyphs, more);
        glyphs->has_full_fonts = glyphs->full = true;
    }
    if (!glyphs->full)
        return;
    memset(glyphs->table, 0, sizeof glyphs->table);
    glyphs->row = (SDL_Rect){0};
    glyphs->count = 0;
    glyphs->full = false;
}

static SDL_Rect store(GlyphAtlas *glyphs, SDL_Surface *image)
{
    SDL_Rect *row = &glyphs->row;
    if (row->w + image->w > ATLAS_SIZE)
        *row = (SDL_Rect){.y = row->y + row->h};
    if (row->y + image->h > ATLAS_SIZE) {
        glyphs->full = true;
        return (SDL_Rect){0};
    }
    SDL_Rect place = {row->w, row->y, image->w, image->h};
    row->w += image->w;
    row->h = SDL_max(row->h, image->h);
    SDL_SetSurfaceBlendMode(image, SDL_BLENDMODE_NONE);
    SDL_BlitSurface(image, NULL, glyphs->atlas, &place);
    SDL_UnionRect(&glyphs->changed, &place, &glyphs->changed);
    return place;
}

static Glyph render(GlyphAtlas *glyphs, GlyphKey key)
{
    TTF_Font *font = glyphs->fonts[key.bold];
    Glyph glyph = {0};
    glyphs->lacks_glyph |= !TTF_GlyphIsProvided32(font, key.code);
    TTF_SetFontSize(font, key.pixels);
    TTF_GlyphMetrics32(font, key.code, &glyph.left, NULL, NULL, NULL, &glyph.advance);
    /* The image starts at the pen, unless the glyph overhangs it. */
    glyph.left = SDL_min(glyph.left, 0);
    SDL_Surface *image = TTF_RenderGlyph32_Blended(font, key.code, (SDL_Color){255, 255, 255, 255});
    if (image)
        glyph.source = store(glyphs, image);
    SDL_FreeSurface(image);
    return glyph;
}

Glyph glyph_atlas_find(GlyphAtlas *glyphs, GlyphKey key)
{
    const uint64_t id = (uint64_t)key.code << 32 | (uint64_t)key.pixels << 2 | (key.bold ? 3 : 1);
    size_t index = hash_mix(0, id) % TABLE_SIZE;
    while (glyphs->table[index].id != 0 && glyphs->table[index].id != id)
        index = (index + 1) % TABLE_SIZE;
    Entry *entry = &glyphs->table[index];
    if (entry->id == id)
        return entry->glyph;
    if (glyphs->count == TABLE_SIZE / 2) {
        glyphs->full = true;
        return (Glyph){0};
    }
    glyphs->count++;
    *entry = (Entry){id, render(glyphs, key)};
    return entry->glyph;
}

size_t glyph_atlas_decode(GlyphAtlas *glyphs, const char *text, uint32_t *codes, size_t capacity)
{
    char *out = (char *)codes;
    size_t text_left = strlen(text);
    size_t out_left = capacity * sizeof *codes;
    SDL_iconv(glyphs->decoder, &text, &text_left, &out, &out_left);
    const size_t count = capacity - out_left / sizeof *codes;
    for (size_t i = 0; i < count; i++)
        codes[i] = SDL_SwapLE32(codes[i]);
    return count;
}

const SDL_Surface *glyph_atlas_take_changes(GlyphAtlas *glyphs, SDL_Rect *changed)
{
    *changed = glyphs->changed;
    glyphs->changed = (SDL_Rect){0};
    return glyphs->atlas;
}
