/* Warnings about likely mistakes in a file that can still be used. */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>

enum { WARNINGS_MAX = 8 };

/* All zero is empty. If there were too many, the last says so. */
typedef struct {
    Error items[WARNINGS_MAX];
    size_t count;
} Warnings;

/* Ignores a duplicate. */
PRINTF_LIKE(2) void warnings_add(Warnings *warnings, const char *format, ...);
/* Whether further warnings would be dropped. */
bool warnings_are_full(const Warnings *warnings);

/* Groups items that have the same fault into as few warnings as possible: "LEAD: ITEM, ITEM". */
typedef struct {
    Warnings *warnings;
    const char *lead;
    char items[320]; /* not yet in a warning */
} WarningList;

PRINTF_LIKE(2) void warning_list_add(WarningList *list, const char *format, ...);
/* Call it after the last item. */
void warning_list_flush(WarningList *list);

/* Prints each to stderr, as "warning: TEXT". */
void warnings_print(const Warnings *warnings);
