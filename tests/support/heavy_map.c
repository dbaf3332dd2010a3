#include "tests/support/heavy_map.h"

#include <check.h>
#include <stdio.h>

static FILE *begin(const char *path)
{
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    fputs("{\"tilewidth\":10,\"tileheight\":10,\"layers\":[{\"objects\":["
          "{\"class\":\"start\",\"x\":0,\"y\":-6},"
          "{\"class\":\"finish\",\"x\":3900,\"y\":-50,\"width\":10,\"height\":50},"
          "{\"class\":\"solid\",\"x\":-100,\"y\":0,\"width\":4100,\"height\":10}",
          file);
    return file;
}

static void end(FILE *file)
{
    fputs("]}]}", file);
    ck_assert_int_eq(fclose(file), 0);
}

const char *heavy_map_of_anchors(const char *path, int count)
{
    FILE *file = begin(path);
    for (int i = 0; i < count; i++)
        fprintf(file,
                ",{\"class\":\"anchor\",\"x\":%g,\"y\":-100}"
                ",{\"class\":\"solid\",\"x\":%g,\"y\":-60,\"width\":200,\"height\":10}",
                i * 0.01, i * 0.01 - 100);
    end(file);
    return path;
}

const char *heavy_map_of_diagonals(const char *path, int count)
{
    FILE *file = begin(path);
    for (int i = 0; i < count; i++)
        fprintf(file,
                ",{\"class\":\"solid\",\"x\":%g,\"y\":-100,"
                "\"polyline\":[{\"x\":0,\"y\":0},{\"x\":3000,\"y\":-3000}]}",
                i * 0.25);
    end(file);
    return path;
}
