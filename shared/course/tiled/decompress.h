/* The compression that Tiled can apply to a tile layer. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `method` is "zlib", "gzip" or "zstd". Fails unless the data unpacks to just `size` bytes. */
bool decompress_exactly(const char *method, uint8_t *packed, size_t packed_size, uint8_t *out,
                        size_t size);
