#include "shared/course/art/picture.h"

#include <stdlib.h>

/* Twice what the largest picture unpacks to, at 16 bits a channel. A PNG's data can claim any size,
 * whatever its header says. */
enum { BLOCK_MAX = 2 * 8 * ART_PIXELS_MAX + (1 << 20) };

/* Pictures come from strangers, so the library is built with only the two decoders. */
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MAX_DIMENSIONS (1 << 16)
#define STBI_MALLOC(size) ((size) <= BLOCK_MAX ? calloc(1, size) : NULL)
#define STBI_REALLOC(block, size) ((size) <= BLOCK_MAX ? realloc(block, size) : NULL)
#define STBI_FREE(block) free(block)
#ifdef __clang_analyzer__ /* the library is not ours to analyse */
#undef STB_IMAGE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>

bool picture_measure(ArtPicture *picture, Error *error)
{
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(picture->file.data, (int)picture->file.size, &width, &height, NULL))
        return error_set(error, "it is no PNG or JPEG picture: save it as one");
    if (width > ART_PICTURE_SIDE_MAX || height > ART_PICTURE_SIDE_MAX)
        return error_set(error, "it has %d by %d pixels, and the limit is %d each way", width,
                         height, ART_PICTURE_SIDE_MAX);
    picture->width = (uint32_t)width;
    picture->height = (uint32_t)height;
    return true;
}

static void clear_colour(uint8_t *pixels, size_t count, Argb colour)
{
    for (uint8_t *pixel = pixels; count-- > 0; pixel += 4)
        if (((Argb)pixel[3] << 24 | (Argb)pixel[0] << 16 | (Argb)pixel[1] << 8 | pixel[2]) ==
            colour)
            pixel[0] = pixel[1] = pixel[2] = pixel[3] = 0;
}

uint8_t *picture_decode(const ArtPicture *picture, Error *error)
{
    ArtPicture found = *picture;
    if (!picture_measure(&found, error))
        return NULL;
    int width = 0;
    int height = 0;
    uint8_t *pixels = NULL;
    if (found.width == picture->width && found.height == picture->height)
        pixels = stbi_load_from_memory(found.file.data, (int)found.file.size, &width, &height,
                                       &(int){0}, 4);
    if (!pixels || (uint32_t)width != picture->width || (uint32_t)height != picture->height) {
        free(pixels);
        error_set(error, "it is damaged: save it again");
        return NULL;
    }
    if (picture->transparent)
        clear_colour(pixels, (size_t)picture->width * picture->height, picture->transparent);
    return pixels;
}
