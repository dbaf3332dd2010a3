#include "shared/base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static size_t sequence_size(uint8_t lead)
{
    return lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

static bool is_invisible(uint32_t point)
{
    return point < 0xa0 || point == 0xad || point == 0x61c || point == 0x200b || point == 0x200e ||
           point == 0x200f || (point >= 0x2028 && point <= 0x202e) ||
           (point >= 0x2060 && point <= 0x206f) || point == 0xfeff;
}

/* The size of the plain character that starts `text`, or 0 if there is none. */
static size_t plain_size(const char *text)
{
    const uint8_t lead = (uint8_t)text[0];
    if (lead < 0x80)
        return lead >= ' ' && lead != 0x7f;
    utf8proc_int32_t point = 0;
    const utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), &point);
    return size < 0 || is_invisible((uint32_t)point) ? 0 : (size_t)size;
}

bool text_is_plain(const char *text)
{
    for (size_t size = 0; *text; text += size) {
        size = plain_size(text);
        if (size == 0)
            return false;
    }
    return true;
}

void text_vformat(char *out, size_t size, const char *format, va_list arguments)
{
    const bool cut = (size_t)vsnprintf(out, size, format, arguments) >= size;
    while (*out) {
        const size_t plain = plain_size(out);
        if (plain > 0)
            out += plain;
        else if (cut && strnlen(out, 4) < sequence_size((uint8_t)*out))
            *out = '\0';
        else
            *out++ = '?';
    }
}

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
