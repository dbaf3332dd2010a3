/* The encoding of a course's hints. They are downloaded apart from the course, since they are no
 * part of its hash. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "shared/course/hints.h"
#include "shared/platform/file_system.h"

Bytes hints_encode(const Hints *hints);
/* Fails, leaving `hints` alone, unless the bytes are exactly one set of hints. */
bool hints_decode(Hints *hints, ByteSpan bytes);
