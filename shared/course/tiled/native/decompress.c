#include "shared/course/tiled/decompress.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

static bool inflate_exactly(uint8_t *packed, size_t packed_size, uint8_t *out, size_t size)
{
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.avail_in = (uInt)packed_size, .avail_out = (uInt)size};
    stream.next_in = packed;
    stream.next_out = out;
    const bool whole = inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK &&
                       inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole;
}

bool decompress_exactly(const char *method, uint8_t *packed, size_t packed_size, uint8_t *out,
                        size_t size)
{
    if (strcmp(method, "zstd") == 0)
        return ZSTD_decompress(out, size, packed, packed_size) == size;
    return inflate_exactly(packed, packed_size, out, size);
}
