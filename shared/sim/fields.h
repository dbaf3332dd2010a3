/* One walk over a value's fields hashes it, writes it or reads it, so the three cannot disagree.
 * Only reading changes the value. After a failure the rest of the walk reads zeros. */
#pragma once

#include "shared/sim/vec.h"

#include <stddef.h>
#include <stdint.h>

typedef enum { FIELDS_HASH, FIELDS_WRITE, FIELDS_READ } FieldsMode;

typedef struct {
    FieldsMode mode;
    bool coarse; /* reals as IEEE singles: enough to draw, not to step */
    bool failed; /* out of room, out of bytes, or out of range */
    uint8_t *out;
    const uint8_t *in;
    size_t size, used;
    uint64_t hash;
} Fields;

Fields fields_hasher(void);
/* With `out` NULL, it only counts the bytes. */
Fields fields_writer(uint8_t *out, size_t size);
Fields fields_reader(const uint8_t *in, size_t size);

/* Little-endian IEEE. A reader refuses what is not finite, or beyond 1e10. */
void fields_real(Fields *fields, double *value);
void fields_vec(Fields *fields, Vec2 *value);
/* LEB128, in its shortest form. */
void fields_count(Fields *fields, uint32_t *value, uint32_t max);
void fields_byte(Fields *fields, uint8_t *value, uint8_t max);
void fields_bool(Fields *fields, bool *value);
