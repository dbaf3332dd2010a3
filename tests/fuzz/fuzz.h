/* What every fuzz target defines, and what they share. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "shared/base/memory.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A copy that ends in a NUL. The caller frees it. */
static inline char *fuzz_text(const uint8_t *data, size_t size)
{
    return memcpy(allocate(size + 1, 1), data, size);
}

/* Takes the next packet off `input`: a length in two bytes, and as much as there is of that. */
static inline bool fuzz_next(ByteSpan *input, ByteSpan *packet)
{
    if (input->size < 2)
        return false;
    const size_t wanted = (size_t)(input->bytes[0] | input->bytes[1] % 8 << 8);
    *packet = (ByteSpan){input->bytes + 2, wanted < input->size - 2 ? wanted : input->size - 2};
    *input = (ByteSpan){packet->bytes + packet->size, input->size - 2 - packet->size};
    return true;
}
