/* A course's hints as a file to fetch. They travel apart from it, being no part of its hash. */
#pragma once

#include "protocol/bits.h"
#include "shared/base/disk.h"
#include "shared/files/hints.h"

Bytes hint_parcel_write(const Hints *hints);
/* Fails, leaving `hints` alone, unless the bytes are exactly one parcel. */
bool hint_parcel_read(Hints *hints, Blob bytes);
