#include "shared/sim/state_stream.h"

#include "shared/sim/random.h"

#include <string.h>

static const double real_limit = 1e10;

StateStream stream_hasher(void)
{
    return (StateStream){.mode = STREAM_HASH};
}

StateStream stream_writer(uint8_t *out, size_t size)
{
    return (StateStream){.mode = STREAM_WRITE, .out = out, .size = size};
}

StateStream stream_reader(const uint8_t *in, size_t size)
{
    return (StateStream){.mode = STREAM_READ, .in = in, .size = size};
}

static uint64_t walk_bytes(StateStream *stream, uint64_t word, size_t bytes)
{
    if (stream->failed || stream->size - stream->used < bytes) {
        stream->failed = true;
        return 0;
    }
    uint64_t read = 0;
    for (size_t i = 0; i < bytes; i++, stream->used++) {
        if (stream->mode == STREAM_READ)
            read |= (uint64_t)stream->in[stream->used] << 8 * i;
        else if (stream->out)
            stream->out[stream->used] = (uint8_t)(word >> 8 * i);
    }
    return read;
}

/* Hashes or writes `word`, or returns the word read. */
static inline uint64_t walk_word(StateStream *stream, uint64_t word, size_t bytes)
{
    if (stream->mode != STREAM_HASH)
        return walk_bytes(stream, word, bytes);
    stream->hash = hash_mix(stream->hash, word);
    return word;
}

static double walk_single(StateStream *stream, double value)
{
    float single = (float)value;
    uint32_t bits = 0;
    memcpy(&bits, &single, sizeof bits);
    bits = (uint32_t)walk_word(stream, bits, sizeof bits);
    memcpy(&single, &bits, sizeof bits);
    return single;
}

static double walk_double(StateStream *stream, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = walk_word(stream, bits, sizeof bits);
    memcpy(&value, &bits, sizeof bits);
    return value;
}

void stream_real(StateStream *stream, double *value)
{
    const double own = stream->mode == STREAM_READ ? 0 : *value;
    const double read = stream->coarse ? walk_single(stream, own) : walk_double(stream, own);
    if (stream->mode != STREAM_READ)
        return;
    stream->failed |= !(fabs(read) <= real_limit);
    *value = stream->failed ? 0 : read;
}

void stream_vec(StateStream *stream, Vec2 *value)
{
    stream_real(stream, &value->x);
    stream_real(stream, &value->y);
}

static uint64_t read_count(StateStream *stream)
{
    uint64_t count = 0;
    for (int shift = 0; shift < 35; shift += 7) {
        const uint64_t byte = walk_word(stream, 0, 1);
        count |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return byte == 0 && shift > 0 ? UINT64_MAX : count;
    }
    return UINT64_MAX;
}

void stream_count(StateStream *stream, uint32_t *value, uint32_t max)
{
    if (stream->mode == STREAM_READ) {
        const uint64_t count = read_count(stream);
        stream->failed |= count > max;
        *value = stream->failed ? 0 : (uint32_t)count;
        return;
    }
    uint32_t rest = *value;
    for (; stream->mode == STREAM_WRITE && rest >= 0x80; rest >>= 7)
        walk_word(stream, (rest & 0x7f) | 0x80, 1);
    walk_word(stream, rest, 1);
}

void stream_byte(StateStream *stream, uint8_t *value, uint8_t max)
{
    const uint64_t read = walk_word(stream, stream->mode == STREAM_READ ? 0 : *value, 1);
    if (stream->mode != STREAM_READ)
        return;
    stream->failed |= read > max;
    *value = stream->failed ? 0 : (uint8_t)read;
}

void stream_bool(StateStream *stream, bool *value)
{
    uint8_t byte = stream->mode != STREAM_READ && *value;
    stream_byte(stream, &byte, 1);
    if (stream->mode == STREAM_READ)
        *value = byte;
}
