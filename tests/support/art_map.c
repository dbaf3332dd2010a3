#include "tests/support/art_map.h"

#include "shared/sim/random.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

#ifndef __clang_analyzer__ /* the library is not ours to analyse */
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb/stb_image_write.h>

void picture_file(const char *path, int width, int height)
{
    const size_t size = (size_t)width * (size_t)height * 3;
    uint8_t *pixels = allocate(size, 1);
    Random random = {1};
    for (size_t i = 0; i < size; i++)
        pixels[i] = (uint8_t)random_below(&random, 255);
    pixels[0] = pixels[2] = 255;
    pixels[1] = 0;
    ck_assert(strstr(path, ".jpg") ? stbi_write_jpg(path, width, height, 3, pixels, 90)
                                   : stbi_write_png(path, width, height, 3, pixels, 0));
    free(pixels);
}

Course *art_map_load(const char *json)
{
    picture_file("sheet.png", 20, 40);
    return map_load(json);
}
