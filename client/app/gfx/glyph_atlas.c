#include "client/app/gfx/glyph_atlas.h"

#include "client/app/gfx/shaper.h"
#include "shared/base/embedded.h"
#include "shared/base/memory.h"
#include "shared/sim/random.h"

#include <SDL_ttf.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

extern const Embedded embedded_fonts[]; /* regular, then bold */

enum { FONT_COUNT = 2, TABLE_SIZE = 16384 };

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
    Shaper *shaper; /* NULL until a line needs it */
    size_t count;
    Entry table[TABLE_SIZE];
};

GlyphAtlas *glyph_atlas_create(Error *error)
{
    if (TTF_Init() != 0) {
        error_set(error, "cannot start SDL_ttf: %s", TTF_GetError());
        return NULL;
    }
    GlyphAtlas *glyphs = allocate(1, sizeof *glyphs);
    for (int i = 0; i < FONT_COUNT; i++)
        glyphs->fonts[i] = TTF_OpenFontRW(
            SDL_RWFromConstMem(embedded_fonts[i].bytes, (int)embedded_fonts[i].size), 1, 16);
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
    shaper_destroy(glyphs->shaper);
    SDL_iconv_close(glyphs->decoder);
    SDL_FreeSurface(glyphs->atlas);
    free(glyphs);
    TTF_Quit();
}

void glyph_atlas_begin(GlyphAtlas *glyphs)
{
    /* Shaped lines come and go, so it is cleared before a frame has to do without one. */
    const bool nearly_full =
        glyphs->row.y > ATLAS_SIZE / 8 * 7 || glyphs->count > (size_t)TABLE_SIZE / 16 * 7;
    if (!glyphs->full && !(glyphs->shaper && nearly_full))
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

/* The entry that has `id`, or else a free one for it. NULL if there is no room. */
static Entry *entry_for(GlyphAtlas *glyphs, uint64_t id)
{
    size_t index = hash_mix(0, id) % TABLE_SIZE;
    while (glyphs->table[index].id != 0 && glyphs->table[index].id != id)
        index = (index + 1) % TABLE_SIZE;
    Entry *entry = &glyphs->table[index];
    if (entry->id == id)
        return entry;
    if (glyphs->count == TABLE_SIZE / 2) {
        glyphs->full = true;
        return NULL;
    }
    glyphs->count++;
    return entry;
}

Glyph glyph_atlas_find(GlyphAtlas *glyphs, GlyphKey key)
{
    const uint64_t id = (uint64_t)key.code << 32 | (uint64_t)key.pixels << 2 | (key.bold ? 3 : 1);
    Entry *entry = entry_for(glyphs, id);
    if (entry && entry->id != id)
        *entry = (Entry){id, render(glyphs, key)};
    return entry ? entry->glyph : (Glyph){0};
}

static bool needs_no_shaper(const GlyphAtlas *glyphs, uint32_t code)
{
    enum { COMBINING_MARKS = 0x300, HEBREW = 0x590, MORE_LATIN = 0x1E00, SIGNS_END = 0x2C00 };
    if (code < 0x80)
        return true;
    const bool alphabet_or_sign = code < HEBREW || (code >= MORE_LATIN && code < SIGNS_END);
    /* Marks and joiners have no width, and emoji have twice a letter's. */
    return alphabet_or_sign &&
           (code < COMBINING_MARKS || utf8proc_charwidth((utf8proc_int32_t)code) == 1) &&
           TTF_GlyphIsProvided32(glyphs->fonts[0], code);
}

bool glyph_atlas_needs_shaper(GlyphAtlas *glyphs, const uint32_t *codes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!needs_no_shaper(glyphs, codes[i]))
            return true;
    return false;
}

bool glyph_atlas_can_shape(GlyphAtlas *glyphs)
{
    if (!glyphs->shaper)
        glyphs->shaper = shaper_create();
    return shaper_is_ready(glyphs->shaper);
}

/* A line is known by its hash. The top bit sets it apart from a character's id. */
static uint64_t id_of(const ShapedText *line)
{
    uint64_t id = hash_mix(line->pixels, line->bold ? 1U << 16 : 0);
    for (const char *at = line->text; *at; at++)
        id = hash_mix(id, (uint8_t)*at);
    return id | UINT64_C(1) << 63;
}

static ShaperLine for_shaper(const ShapedText *line)
{
    return (ShaperLine){line->text, line->pixels, line->bold};
}

int glyph_atlas_line_width(GlyphAtlas *glyphs, const ShapedText *line)
{
    const uint64_t id = id_of(line);
    Entry *entry = glyph_atlas_can_shape(glyphs) ? entry_for(glyphs, id) : NULL;
    if (entry && entry->id != id)
        *entry = (Entry){id, {.advance = shaper_width(glyphs->shaper, for_shaper(line))}};
    return entry ? entry->glyph.advance : 0;
}

static Glyph render_line(GlyphAtlas *glyphs, const ShapedText *line, SDL_Color ink, int width)
{
    /* There is room for overhangs and stacked marks. With both centred on one point, the baseline
     * is that of the embedded fonts. */
    const int margin = line->pixels / 4;
    const int height = 2 * line->pixels;
    const SDL_Point pen = {margin, (int)lround(height / 2.0 + 0.346 * line->pixels)};
    Glyph glyph = {.left = -margin, .advance = width};
    SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(
        0, SDL_clamp(width + 2 * margin, 1, ATLAS_SIZE), height, 32, SDL_PIXELFORMAT_ARGB8888);
    if (image) {
        shaper_draw(glyphs->shaper, for_shaper(line), ink, image, pen);
        glyph.source = store(glyphs, image);
    }
    SDL_FreeSurface(image);
    return glyph;
}

Glyph glyph_atlas_find_line(GlyphAtlas *glyphs, const ShapedText *line, SDL_Color ink)
{
    const int width = glyph_atlas_line_width(glyphs, line);
    const uint64_t id =
        hash_mix(id_of(line), (uint64_t)(ink.r << 16 | ink.g << 8 | ink.b)) | UINT64_C(1) << 63;
    Entry *entry = width > 0 ? entry_for(glyphs, id) : NULL;
    if (entry && entry->id != id)
        *entry = (Entry){id, render_line(glyphs, line, ink, width)};
    return entry ? entry->glyph : (Glyph){0};
}

int glyph_atlas_cursor_x(GlyphAtlas *glyphs, const ShapedText *line, size_t offset)
{
    return glyph_atlas_can_shape(glyphs) ? shaper_cursor_x(glyphs->shaper, for_shaper(line), offset)
                                         : 0;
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
