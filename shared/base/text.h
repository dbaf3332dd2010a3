/* Text from users, kept safe to print. *Plain* text is valid UTF-8 with no control characters,
 * and none of the invisible ones that reorder or hide their neighbours. */
#pragma once

#include "shared/base/error.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

enum { NAME_SIZE = 33, TIME_TEXT_SIZE = 16 }; /* buffer sizes, the NUL included */

bool text_is_plain(const char *text);

/* Like snprintf, but the result is plain: other bytes become '?', and it is never cut inside a
 * character. */
PRINTF_LIKE(3) void text_format(char *out, size_t size, const char *format, ...);
void text_vformat(char *out, size_t size, const char *format, va_list arguments);
void text_copy(char *out, size_t size, const char *text);
/* Adds `item` to the list in `out`, after `separator` unless it is the first. */
void text_append(char *out, size_t size, const char *separator, const char *item);

/* The rule for the names of players and rooms: plain, 1 to 32 bytes, no space at either end. */
bool name_check(const char *name, Error *error);

/* The form in which players' names are compared. It is for comparing only, and is never shown. */
typedef struct {
    char text[12 * NAME_SIZE]; /* folding makes UTF-8 at most 11 times as long */
} FoldedName;

/* Unicode's NFKC case folding, which also drops ignorable characters. Blanks at either end go, and
 * a row of them becomes one space. So a name that shows nothing gives "". */
FoldedName name_fold(const char *name);

/* "1:02.345". Returns `out`. */
const char *text_time(char out[TIME_TEXT_SIZE], uint32_t ms);

/* The whole of `text` as a finite number. */
bool text_to_number(const char *text, double *number);
