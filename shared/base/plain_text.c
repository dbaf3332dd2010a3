#include "shared/base/plain_text.h"

#include <stdint.h>
#include <stdio.h>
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
