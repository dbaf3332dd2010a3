/* String formatting and parsing, and the rules for names. */
#pragma once

#include "shared/base/error.h"
#include "shared/base/plain_text.h"

#include <stddef.h>
#include <stdint.h>

enum { NAME_SIZE = 33, TIME_TEXT_SIZE = 16 }; /* buffer sizes, the NUL included */

/* These three always write plain text, as text_vformat does. */
PRINTF_LIKE(3) void text_format(char *out, size_t size, const char *format, ...);
void text_copy(char *out, size_t size, const char *text);
/* Adds `item` to the list in `out`, after `separator` unless it is the first. */
void text_append(char *out, size_t size, const char *separator, const char *item);

/* Text pasted from a web page has it where it seems to have a space. */
#define NO_BREAK_SPACE "\u00a0"

/* Blanks are spaces, tabs and no-break spaces. */
char *text_skip_blanks(char *text);
/* Cuts off the blanks at the end, and returns what follows those at the start. */
char *text_trim(char *text);

/* The rule for the names of players and rooms: plain, 1 to 32 bytes, no space at either end. */
bool name_check(const char *name, Error *error);

/* The form in which players' names are compared. It is for comparing only, and is never shown. */
typedef struct {
    char text[12 * NAME_SIZE]; /* folding makes UTF-8 at most 11 times as long */
} FoldedName;

/* Unicode's NFKC case folding, which also drops ignorable characters. Blanks at either end go, and
 * a row of them becomes one space. So a name that shows nothing gives "". */
FoldedName name_fold(const char *name);
/* Whether the folded form of `name` holds `part`. It is quick enough to try on every record. */
bool name_contains(const char *name, const FoldedName *part);

/* "1:02.345". Returns `out`. */
const char *text_time(char out[TIME_TEXT_SIZE], uint32_t ms);

/* Fails unless the whole of `text` is one finite number. */
bool text_to_number(const char *text, double *number);
