#include "tests/support/map_file.h"

#include "shared/base/memory.h"
#include "shared/course/tiled/tiled.h"
#include "tests/support/scratch.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

const char *map_file(const char *path, const char *json)
{
    char *text = allocate(strlen(json) + 1, 1);
    for (size_t i = 0; json[i]; i++)
        text[i] = json[i] == '\'' ? '"' : json[i];
    scratch_write(path, text);
    free(text);
    return path;
}

Course *map_load(const char *json)
{
    Error error;
    Course *course = tiled_load(map_file("./pier.v2.tmj", json), &error);
    ck_assert_msg(course, "%s", error.text);
    return course;
}

bool map_hashes_match(const char *one, const char *other)
{
    Course *a = map_load(one);
    Course *b = map_load(other);
    const bool alike = course_hash_equal(a->hash, b->hash);
    course_release(a);
    course_release(b);
    return alike;
}
