/* Bytes that are taken as art or as a meta file can be used, and written again. */
#include "shared/course/art/cover.h"
#include "shared/course/art/picture.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/course/meta.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdlib.h>

static void use(const Art *art, const Course *course, size_t file_size)
{
    for (uint32_t i = 0; i < art->picture_count; i++)
        free(picture_decode(&art->pictures[i], &(Error){0}));
    for (uint32_t i = 0; i < art->tile_count; i++)
        assert(art_tile_at(art, i, file_size)->picture < art->picture_count);
    free(art_cover(art, &course->level.geometry));
    const Bytes written = art_write(art);
    assert(written.size <= file_size);
    free(written.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Course *course;
    if (!course)
        course = catalogue_builtin("girders");
    const Bytes file = {(uint8_t *)data, size};
    Art art;
    if (art_read(&art, file))
        use(&art, course, size);
    art_destroy(&art);

    Course *described = course_meta_read(course, file);
    if (described)
        free(course_meta_write(described).data);
    course_release(described);
    return 0;
}
