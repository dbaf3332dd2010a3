/* What looks like a slip in a file that can still be used. */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>

enum { WARNINGS_MAX = 8 };

/* All zero is empty. If there were too many, the last says so. */
typedef struct {
    Error items[WARNINGS_MAX];
    size_t count;
} Warnings;

PRINTF_LIKE(2) void warnings_add(Warnings *warnings, const char *format, ...);

/* Prints each to stderr, as "warning: TEXT". */
void warnings_print(const Warnings *warnings);
