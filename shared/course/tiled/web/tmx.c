/* A browser reads only the built-in maps, which are JSON. So it is spared the size of Expat. */
#include "shared/course/tiled/tmx.h"

json_t *tmx_parse(const char *text, size_t size, MapSize *total, Error *error)
{
    (void)text, (void)size, (void)total;
    error_set(error, "it is XML, which the browser game does not read: play it on a server");
    return NULL;
}
