#include "shared/base/html.h"

#include <stdbool.h>
#include <string.h>

/* U+FFFE and U+FFFF are valid UTF-8, but XML has no way to hold them. */
static bool is_noncharacter(const char *text)
{
    return strncmp(text, "\xEF\xBF\xBE", 3) == 0 || strncmp(text, "\xEF\xBF\xBF", 3) == 0;
}

void html_write_text(FILE *file, const char *text)
{
    for (; *text; text++) {
        if (is_noncharacter(text)) {
            fputc('?', file);
            text += 2;
        } else if (strchr("<>&\"'", *text)) {
            fprintf(file, "&#%d;", *text);
        } else {
            fputc(*text, file);
        }
    }
}

void html_write_query_value(FILE *file, const char *text)
{
    for (; *text; text++) {
        if (strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~", *text))
            fputc(*text, file);
        else
            fprintf(file, "%%%02X", (unsigned char)*text);
    }
}
