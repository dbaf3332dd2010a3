/* Any bytes, as the tileset or the template of a map, give a course or an error. */
#include "shared/course/tiled/tiled.h"
#include "shared/platform/file_system.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>

static const char map[] =
    "<map tilewidth='8' tileheight='8'><tileset firstgid='1' source='part.json'/>"
    "<layer width='2' height='2'><data encoding='csv'>1,1,2,2684354562</data></layer>"
    "<objectgroup><object type='start' y='-99'/><object type='finish' x='99'/>"
    "<object gid='1' x='30' rotation='10'/><object template='part.json' x='60'/>"
    "</objectgroup></map>";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Error error = {0};
    const bool written = fs_write("tileset-fuzz/map.tmx", map, sizeof map - 1, 0, &error) &&
                         fs_write("tileset-fuzz/part.json", data, size, 0, &error);
    assert(written);
    Course *course = tiled_load("tileset-fuzz/map.tmx", &error);
    assert(course || error.text[0]);
    course_release(course);
    return 0;
}
