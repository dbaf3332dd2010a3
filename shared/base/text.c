#include "shared/base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void text_format(char *out, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(out, size, format, arguments);
    va_end(arguments);
}

void text_copy(char *out, size_t size, const char *text)
{
    text_format(out, size, "%s", text);
}

void text_append(char *out, size_t size, const char *separator, const char *item)
{
    const size_t used = strlen(out);
    text_format(out + used, size - used, "%s%s", used > 0 ? separator : "", item);
}

char *text_skip_blanks(char *text)
{
    for (;; text += 2) {
        text += strspn(text, " \t");
        if (strncmp(text, NO_BREAK_SPACE, 2) != 0)
            return text;
    }
}

char *text_trim(char *text)
{
    text = text_skip_blanks(text);
    char *end = text;
    for (char *c = text; *c; c = text_skip_blanks(end))
        end = c + 1;
    *end = '\0';
    return text;
}

bool name_check(const char *name, Error *error)
{
    const size_t length = strlen(name);
    if (length == 0 || length >= NAME_SIZE)
        return error_set(error, "a name takes 1 to %d bytes, and \"%s\" has %zu", NAME_SIZE - 1,
                         name, length);
    if (!text_is_plain(name))
        return error_set(error, "a name must be UTF-8 without control or invisible characters");
    if (name[0] == ' ' || name[length - 1] == ' ')
        return error_set(error, "a name cannot start or end with a space");
    return true;
}

const char *text_time(char out[TIME_TEXT_SIZE], uint32_t ms)
{
    snprintf(out, TIME_TEXT_SIZE, "%u:%02u.%03u", ms / 60000, ms / 1000 % 60, ms % 1000);
    return out;
}

bool text_to_number(const char *text, double *number)
{
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*number);
}
