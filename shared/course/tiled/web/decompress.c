/* A browser reads only the built-in maps, which are not compressed. Other courses reach it from a
 * server, already compiled. So it is spared the size of zlib and zstd. */
#include "shared/course/tiled/decompress.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): the native version writes there */
bool decompress_exactly(const char *method, uint8_t *packed, size_t packed_size, uint8_t *out,
                        size_t size)
{
    (void)method, (void)packed, (void)packed_size, (void)out, (void)size;
    return false;
}
