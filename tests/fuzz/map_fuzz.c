/* Any bytes, as a Tiled map in XML or JSON, give a course or an error. */
#include "shared/course/tiled/tiled.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Error error = {0};
    Course *course = tiled_import("fuzz", (const char *)data, size, &error);
    assert(course || error.text[0]);
    course_release(course);
    return 0;
}
