/* Tagged files for cosmetic data. A file is a row of sections: a tag, a size and that many bytes,
 * the first two as LEB128. Tags rise from 1. A reader skips those that it does not know, so a later
 * release can add some. Reals are IEEE singles. */
#pragma once

#include "shared/base/memory.h"
#include "shared/sim/state_stream.h"

/* Writes or reads one section of `value`, as `stream` does. */
typedef void SectionCoder(StateStream *stream, void *value);

/* `coders` are in the order of their tags, and end with NULL. */
Bytes sections_write(SectionCoder *const *coders, const void *value);
/* Fails unless every section that has a coder is there, and is read to its last byte. */
bool sections_read(SectionCoder *const *coders, void *value, Bytes file);

/* A size, and that many bytes. After reading, `span` points into the file. */
void section_span(StateStream *stream, Bytes *span);
/* Plain text, in a buffer of `size` bytes. */
void section_text(StateStream *stream, char *text, size_t size);
