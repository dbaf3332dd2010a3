/* Graphemes and direction in UTF-8 text. A grapheme is what a reader takes for one character: a
 * letter with its marks, a flag, or emoji that are joined. Offsets are in bytes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The bytes of the character that `text` starts with. */
size_t unicode_character_size(const char *text);

/* These stay put at the ends of the text. `at` is the start of a grapheme for the first. */
size_t grapheme_after(const char *text, size_t at);
size_t grapheme_before(const char *text, size_t at);

/* Whether the first letter that has a direction runs from right to left. */
bool unicode_is_right_to_left(const char *text);
/* The bytes of the right-to-left words that `text` starts with, or 0. */
size_t unicode_right_to_left_run(const char *text);

/* Plain text may not hold Unicode's isolates, so these noncharacters stand for them until the text
 * is drawn. They are as long as the real ones. */
#define ISOLATE_LEFT_TO_RIGHT "\xEF\xB7\x90"
#define ISOLATE_RIGHT_TO_LEFT "\xEF\xB7\x91"
#define ISOLATE_END "\xEF\xB7\x92"
enum { ISOLATE_BYTES = 3, ISOLATED_SIZE = 272 };

/* Whether `text` starts with one of the three. */
bool unicode_is_isolate(const char *text);

typedef struct {
    char text[ISOLATED_SIZE];
} Isolated;

/* A name or a message, made ready to be part of a longer line: it keeps its own direction, and does
 * not reorder what is round it. It is for drawing only. Text that has no right-to-left letter
 * comes back as it is. */
Isolated isolated(const char *text);
