/* The textures of an ArtStore's pictures. */
#pragma once

#include "client/app/gfx/art_store.h"

#include <SDL.h>

/* All zero is empty. */
typedef struct {
    SDL_Texture *items[ART_PICTURES_MAX]; /* by picture */
    uint32_t generation;                  /* of the store */
    uint32_t picture, row;                /* the next to be uploaded */
    bool failed;
} ArtTextures;

/* Call it once a frame. It uploads only so many pixels, so that no frame is late. */
void art_textures_update(ArtTextures *textures, SDL_Renderer *renderer, ArtStore *store);
