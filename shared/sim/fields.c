#include "shared/sim/fields.h"

#include "shared/sim/random.h"

#include <string.h>

static const double real_limit = 1e10;

Fields fields_hasher(void)
{
    return (Fields){.mode = FIELDS_HASH};
}

Fields fields_writer(uint8_t *out, size_t size)
{
    return (Fields){.mode = FIELDS_WRITE, .out = out, .size = size};
}

Fields fields_reader(const uint8_t *in, size_t size)
{
    return (Fields){.mode = FIELDS_READ, .in = in, .size = size};
}

static uint64_t walk_bytes(Fields *fields, uint64_t word, size_t bytes)
{
    if (fields->failed || fields->size - fields->used < bytes) {
        fields->failed = true;
        return 0;
    }
    uint64_t read = 0;
    for (size_t i = 0; i < bytes; i++, fields->used++) {
        if (fields->mode == FIELDS_READ)
            read |= (uint64_t)fields->in[fields->used] << 8 * i;
        else if (fields->out)
            fields->out[fields->used] = (uint8_t)(word >> 8 * i);
    }
    return read;
}

/* Hashes or writes `word`, or returns the word read. */
static inline uint64_t walk_word(Fields *fields, uint64_t word, size_t bytes)
{
    if (fields->mode != FIELDS_HASH)
        return walk_bytes(fields, word, bytes);
    fields->hash = hash_mix(fields->hash, word);
    return word;
}

static double walk_single(Fields *fields, double value)
{
    float single = (float)value;
    uint32_t bits = 0;
    memcpy(&bits, &single, sizeof bits);
    bits = (uint32_t)walk_word(fields, bits, sizeof bits);
    memcpy(&single, &bits, sizeof bits);
    return single;
}

static double walk_double(Fields *fields, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = walk_word(fields, bits, sizeof bits);
    memcpy(&value, &bits, sizeof bits);
    return value;
}

void fields_real(Fields *fields, double *value)
{
    const double own = fields->mode == FIELDS_READ ? 0 : *value;
    const double read = fields->coarse ? walk_single(fields, own) : walk_double(fields, own);
    if (fields->mode != FIELDS_READ)
        return;
    fields->failed |= !(fabs(read) <= real_limit);
    *value = fields->failed ? 0 : read;
}

void fields_vec(Fields *fields, Vec2 *value)
{
    fields_real(fields, &value->x);
    fields_real(fields, &value->y);
}

static uint64_t read_count(Fields *fields)
{
    uint64_t count = 0;
    for (int shift = 0; shift < 35; shift += 7) {
        const uint64_t byte = walk_word(fields, 0, 1);
        count |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return byte == 0 && shift > 0 ? UINT64_MAX : count;
    }
    return UINT64_MAX;
}

void fields_count(Fields *fields, uint32_t *value, uint32_t max)
{
    if (fields->mode == FIELDS_READ) {
        const uint64_t count = read_count(fields);
        fields->failed |= count > max;
        *value = fields->failed ? 0 : (uint32_t)count;
        return;
    }
    uint32_t rest = *value;
    for (; fields->mode == FIELDS_WRITE && rest >= 0x80; rest >>= 7)
        walk_word(fields, (rest & 0x7f) | 0x80, 1);
    walk_word(fields, rest, 1);
}

void fields_byte(Fields *fields, uint8_t *value, uint8_t max)
{
    const uint64_t read = walk_word(fields, fields->mode == FIELDS_READ ? 0 : *value, 1);
    if (fields->mode != FIELDS_READ)
        return;
    fields->failed |= read > max;
    *value = fields->failed ? 0 : (uint8_t)read;
}

void fields_bool(Fields *fields, bool *value)
{
    uint8_t byte = fields->mode != FIELDS_READ && *value;
    fields_byte(fields, &byte, 1);
    if (fields->mode == FIELDS_READ)
        *value = byte;
}
