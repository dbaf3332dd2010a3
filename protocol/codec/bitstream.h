/* A stream of bit fields, least significant bit first. The same calls write a message and read it,
 * so the two cannot disagree. After a failure the rest reads as zeros. */
#pragma once

#include "protocol/codec/limits.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *out;      /* set when writing */
    const uint8_t *in; /* set when reading */
    size_t size, used;
    uint64_t window; /* bits not yet written, or not yet read */
    unsigned held;
    bool failed;       /* out of room, out of bytes, or out of range */
    Protocol protocol; /* for codecs whose fields depend on it */
} BitStream;

/* Borrowed bytes. A span that was read points into the stream's buffer. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
} ByteSpan;

BitStream bits_writer(uint8_t *out, size_t size);
BitStream bits_reader(const uint8_t *in, size_t size);
/* Pads to a whole byte and returns the size. Fails (0) if a field did, or if a reader of protocol 1
 * has anything left over. From protocol 2 on, what is left over is ignored. */
size_t bits_finish(BitStream *bits);

/* Only bits_word calls these. */
uint32_t bits_read(BitStream *bits, unsigned width);
void bits_spill(BitStream *bits);

/* Writes `value`, or reads one, in `width` (0..32) bits, and returns it. It is inline because a
 * full server calls it two million times a second. */
static inline uint32_t bits_word(BitStream *bits, uint32_t value, unsigned width)
{
    if (!bits->out)
        return bits_read(bits, width);
    bits->failed |= (uint64_t)value >> width != 0;
    bits->window |= (uint64_t)value << bits->held;
    bits->held += width;
    if (bits->held >= 32)
        bits_spill(bits);
    return value;
}

/* In as many bits as `max` needs. */
uint32_t bits_up_to(BitStream *bits, uint32_t value, uint32_t max);
/* Two bits choose the first of four widths that holds the value. */
uint32_t bits_sized(BitStream *bits, uint32_t value, const uint8_t widths[4]);
/* As bits_sized, with zigzag coding: 0, -1, 1, -2... are numbered from 0. */
int32_t bits_signed(BitStream *bits, int32_t value, const uint8_t widths[4]);

/* Returns the value too, since a flag usually guards further fields. */
bool bits_bool(BitStream *bits, bool *value);
void bits_u8(BitStream *bits, uint8_t *value);
void bits_u16(BitStream *bits, uint16_t *value);
void bits_u32(BitStream *bits, uint32_t *value);
void bits_u64(BitStream *bits, uint64_t *value);
/* A number that is usually small. */
void bits_count(BitStream *bits, uint32_t *value);
/* A member's slot, or a number of members. */
void bits_slot(BitStream *bits, uint16_t *value);
void bits_bytes(BitStream *bits, uint8_t *bytes, size_t count);
/* Plain text (shared/base/text.h) in a buffer of `size` bytes. */
void bits_text(BitStream *bits, char *text, size_t size);
void bits_span(BitStream *bits, ByteSpan *span);
