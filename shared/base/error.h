/* Why something failed, as a sentence for the person who can mend it. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum { EXIT_USAGE = 2 };

typedef struct {
    char text[512];
} Error;

/* Both return false, so that a failing function can end in `return error_set(...)`.
 * The text is made safe to print, whatever the arguments hold. */
PRINTF_LIKE(2) bool error_set(Error *error, const char *format, ...);
/* Puts "CONTEXT: " before the present text. */
PRINTF_LIKE(2) bool error_within(Error *error, const char *format, ...);

/* Prints "PROGRAM: TEXT" to stderr and returns EXIT_FAILURE. */
int error_report(const char *program, const Error *error);
