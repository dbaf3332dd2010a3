#include "shared/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static bool is_blank(utf8proc_int32_t point)
{
    enum { EMPTY_BRAILLE_CELL = 0x2800 };
    return utf8proc_category(point) == UTF8PROC_CATEGORY_ZS || point == EMPTY_BRAILLE_CELL;
}

FoldedName name_fold(const char *name)
{
    char plain[NAME_SIZE];
    text_copy(plain, sizeof plain, name);
    uint8_t *mapped = utf8proc_NFKC_Casefold((const uint8_t *)plain);
    if (!mapped)
        abort(); /* plain text is valid, so memory has run out */
    FoldedName folded = {0};
    size_t used = 0;
    bool after_blank = false;
    for (const uint8_t *at = mapped; *at;) {
        utf8proc_int32_t point = 0;
        const size_t size = (size_t)utf8proc_iterate(at, -1, &point);
        if (!is_blank(point) && used + 1 + size < sizeof folded.text) {
            if (after_blank && used > 0)
                folded.text[used++] = ' ';
            memcpy(folded.text + used, at, size);
            used += size;
        }
        after_blank = is_blank(point);
        at += size;
    }
    free(mapped);
    return folded;
}

bool name_contains(const char *name, const FoldedName *part)
{
    /* Most names are ASCII with single spaces, and folding only puts those in lower case. */
    char lower[NAME_SIZE] = "";
    size_t size = 0;
    for (; size + 1 < sizeof lower && name[size] >= ' ' && name[size] <= '~'; size++) {
        if (name[size] == ' ' && (size == 0 || name[size + 1] == ' ' || name[size + 1] == '\0'))
            break;
        lower[size] = (char)(name[size] + (name[size] >= 'A' && name[size] <= 'Z' ? 'a' - 'A' : 0));
    }
    if (name[size] == '\0')
        return strstr(lower, part->text) != NULL;
    const FoldedName folded = name_fold(name);
    return strstr(folded.text, part->text) != NULL;
}
