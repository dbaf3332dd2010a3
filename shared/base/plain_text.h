/* Sanitising of text. *Plain* text is safe to print: valid UTF-8 with no control characters, and
 * none of the invisible ones that reorder or hide their neighbours. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

bool text_is_plain(const char *text);

/* Like vsnprintf, but the result is plain: other bytes become '?', and it is never cut inside a
 * character. */
void text_vformat(char *out, size_t size, const char *format, va_list arguments);
