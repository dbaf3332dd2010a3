#include "client/app/gfx/art_textures.h"

#include <stdio.h>
#include <stdlib.h>

enum { PIXELS_PER_FRAME = 1 << 19, PIXEL_ART_CELL_MAX = 24 };

/* Smoothing would blur pixel art, and would bleed a sheet's tiles into each other. */
static bool is_smoothed(const Art *art, uint32_t index)
{
    const ArtPicture *picture = &art->pictures[index];
    for (const ArtTile *tile = art->tiles; tile != art->tiles + art->tile_count; tile++)
        if (tile->picture == index)
            return art->cell.x > PIXEL_ART_CELL_MAX && tile->width == picture->width &&
                   tile->height == picture->height;
    return false;
}

static SDL_Texture *create_texture(SDL_Renderer *renderer, const Art *art, uint32_t index)
{
    const ArtPicture *picture = &art->pictures[index];
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                          (int)picture->width, (int)picture->height);
    if (!texture) {
        fprintf(stderr, "warning: the course's art is left out: %s\n", SDL_GetError());
        return NULL;
    }
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture,
                            is_smoothed(art, index) ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    return texture;
}

/* Returns how many pixels it has uploaded. */
static int upload_rows(ArtTextures *textures, LoadedArt *loaded, int pixels_max)
{
    const ArtPicture *picture = &loaded->art.pictures[textures->picture];
    uint8_t **pixels = &loaded->pixels[textures->picture];
    const int width = (int)picture->width;
    const int rows = SDL_min(pixels_max / width + 1, (int)(picture->height - textures->row));
    SDL_UpdateTexture(textures->items[textures->picture],
                      &(SDL_Rect){0, (int)textures->row, width, rows},
                      *pixels + (size_t)4 * picture->width * textures->row, 4 * width);
    textures->row += (uint32_t)rows;
    if (textures->row == picture->height) {
        free(*pixels);
        *pixels = NULL;
        textures->picture++;
        textures->row = 0;
    }
    return width * rows;
}

void art_textures_update(ArtTextures *textures, SDL_Renderer *renderer, ArtStore *store)
{
    if (textures->generation != store->generation) {
        for (int i = 0; i < ART_PICTURES_MAX && textures->items[i]; i++)
            SDL_DestroyTexture(textures->items[i]);
        *textures = (ArtTextures){.generation = store->generation};
    }
    LoadedArt *loaded = store->loaded;
    for (int left = PIXELS_PER_FRAME;
         loaded && !store->drawable && !textures->failed && left > 0;) {
        SDL_Texture **texture = &textures->items[textures->picture];
        if (!*texture)
            *texture = create_texture(renderer, &loaded->art, textures->picture);
        textures->failed = !*texture;
        if (*texture)
            left -= upload_rows(textures, loaded, left);
        store->drawable = textures->picture == loaded->art.picture_count;
    }
}
