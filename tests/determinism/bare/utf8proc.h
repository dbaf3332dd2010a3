/* The part of utf8proc that reading a replay calls: see libraries.c. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef int32_t utf8proc_int32_t;
typedef ptrdiff_t utf8proc_ssize_t;

utf8proc_ssize_t utf8proc_iterate(const uint8_t *text, utf8proc_ssize_t size,
                                  utf8proc_int32_t *point);
