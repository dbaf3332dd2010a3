/* Serialisation of state. One function lists a value's fields, and the stream hashes, writes or
 * reads them, so the three cannot disagree. Only reading changes the value. After a failure the
 * remaining fields read as zeros. */
#pragma once

#include "shared/sim/vec.h"

#include <stddef.h>
#include <stdint.h>

typedef enum { STREAM_HASH, STREAM_WRITE, STREAM_READ } StreamMode;

typedef struct {
    StreamMode mode;
    bool coarse; /* reals as IEEE singles: enough to draw, not to step */
    bool failed; /* out of room, out of bytes, or out of range */
    uint8_t *out;
    const uint8_t *in;
    size_t size, used;
    uint64_t hash;
} StateStream;

StateStream stream_hasher(void);
/* With `out` NULL, it only counts the bytes. */
StateStream stream_writer(uint8_t *out, size_t size);
StateStream stream_reader(const uint8_t *in, size_t size);

/* Little-endian IEEE. A reader refuses what is not finite, or beyond 1e10. */
void stream_real(StateStream *stream, double *value);
void stream_vec(StateStream *stream, Vec2 *value);
/* LEB128, in its shortest form. */
void stream_count(StateStream *stream, uint32_t *value, uint32_t max);
void stream_byte(StateStream *stream, uint8_t *value, uint8_t max);
void stream_bool(StateStream *stream, bool *value);
