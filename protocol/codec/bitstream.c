#include "protocol/codec/bitstream.h"

#include "shared/base/text.h"

#include <string.h>

enum { SPAN_SIZE_BITS = 11 };

BitStream bits_writer(uint8_t *out, size_t size)
{
    return (BitStream){.out = out, .size = size};
}

BitStream bits_reader(const uint8_t *in, size_t size)
{
    return (BitStream){.in = in, .size = size};
}

static uint32_t fail(BitStream *bits)
{
    bits->failed = true;
    bits->size = bits->used;
    bits->window = 0;
    bits->held = 0;
    return 0;
}

void bits_spill(BitStream *bits)
{
    const size_t count = bits->held / 8;
    if (count > bits->size - bits->used) {
        fail(bits);
        return;
    }
    const uint64_t window = bits->window;
    uint8_t *at = bits->out + bits->used;
    /* With room to spare, all eight bytes go in one store, and the extra ones are written again. */
    if (bits->size - bits->used >= sizeof window)
        for (size_t i = 0; i < sizeof window; i++)
            at[i] = (uint8_t)(window >> 8 * i);
    else
        for (size_t i = 0; i < count; i++)
            at[i] = (uint8_t)(window >> 8 * i);
    bits->window = count < sizeof window ? window >> 8 * count : 0;
    bits->used += count;
    bits->held %= 8;
}

uint32_t bits_read(BitStream *bits, unsigned width)
{
    for (; bits->held < width; bits->held += 8) {
        if (bits->used == bits->size)
            return fail(bits);
        bits->window |= (uint64_t)bits->in[bits->used++] << bits->held;
    }
    const uint32_t value = (uint32_t)(bits->window & ((UINT64_C(1) << width) - 1));
    bits->window >>= width;
    bits->held -= width;
    return value;
}

static void align(BitStream *bits)
{
    if (bits->out) {
        bits->held = (bits->held + 7) / 8 * 8;
        bits_spill(bits);
    } else if (bits_read(bits, bits->held) != 0) {
        fail(bits);
    }
}

size_t bits_finish(BitStream *bits)
{
    if (!bits->out && bits->protocol.version >= 2)
        return bits->failed ? 0 : bits->used;
    align(bits);
    return bits->failed || (!bits->out && bits->used != bits->size) ? 0 : bits->used;
}

uint32_t bits_up_to(BitStream *bits, uint32_t value, uint32_t max)
{
    const unsigned width = max > 0 ? 32 - (unsigned)__builtin_clz(max) : 0;
    value = bits_word(bits, value, width);
    return value <= max ? value : fail(bits);
}

uint32_t bits_sized(BitStream *bits, uint32_t value, const uint8_t widths[4])
{
    const uint64_t wide = value;
    const uint32_t choice =
        (uint32_t)((wide >> widths[0] != 0) + (wide >> widths[1] != 0) + (wide >> widths[2] != 0));
    return bits_word(bits, value, widths[bits_word(bits, choice, 2)]);
}

int32_t bits_signed(BitStream *bits, int32_t value, const uint8_t widths[4])
{
    const uint32_t folded = bits_sized(bits, (uint32_t)value << 1 ^ -(uint32_t)(value < 0), widths);
    return (int32_t)(folded >> 1) ^ -(int32_t)(folded & 1);
}

bool bits_bool(BitStream *bits, bool *value)
{
    *value = bits_word(bits, *value, 1);
    return *value;
}

void bits_u8(BitStream *bits, uint8_t *value)
{
    *value = (uint8_t)bits_word(bits, *value, 8);
}

void bits_u16(BitStream *bits, uint16_t *value)
{
    *value = (uint16_t)bits_word(bits, *value, 16);
}

void bits_u32(BitStream *bits, uint32_t *value)
{
    *value = bits_word(bits, *value, 32);
}

void bits_u64(BitStream *bits, uint64_t *value)
{
    const uint64_t low = bits_word(bits, (uint32_t)*value, 32);
    *value = low | (uint64_t)bits_word(bits, (uint32_t)(*value >> 32), 32) << 32;
}

void bits_count(BitStream *bits, uint32_t *value)
{
    static const uint8_t widths[4] = {3, 8, 16, 32};
    *value = bits_sized(bits, *value, widths);
}

void bits_slot(BitStream *bits, uint16_t *value)
{
    *value = (uint16_t)bits_word(bits, *value, SLOT_BITS);
}

void bits_bytes(BitStream *bits, uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        bits_u8(bits, &bytes[i]);
}

void bits_text(BitStream *bits, char *text, size_t size)
{
    const size_t length = bits_up_to(bits, (uint32_t)strnlen(text, size), (uint32_t)size - 1);
    bits_bytes(bits, (uint8_t *)text, length);
    text[length] = '\0';
    if (!bits->out && (strlen(text) != length || !text_is_plain(text)))
        fail(bits);
}

void bits_span(BitStream *bits, ByteSpan *span)
{
    const size_t size = bits_word(bits, (uint32_t)span->size, SPAN_SIZE_BITS);
    align(bits);
    if (bits->failed || size > bits->size - bits->used) {
        fail(bits);
        return;
    }
    if (!bits->out)
        *span = (ByteSpan){bits->in + bits->used, size};
    else if (size > 0)
        memcpy(bits->out + bits->used, span->bytes, size);
    bits->used += size;
}
