/* A course's hints as a file to fetch. They travel apart from it, being no part of its hash. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "shared/course/hints.h"
#include "shared/platform/file_system.h"

Bytes hints_encode(const Hints *hints);
/* Fails, leaving `hints` alone, unless the bytes are exactly one parcel. */
bool hints_decode(Hints *hints, ByteSpan bytes);
