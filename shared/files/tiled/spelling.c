#include "shared/files/tiled/spelling.h"

#include <ctype.h>
#include <string.h>

static bool same(char typed, char meant)
{
    return typed == ' ' || typed == '-' ? meant == '_' : tolower((unsigned char)typed) == meant;
}

/* A slip is a letter added, dropped or changed, or two swapped. */
static bool is_within(const char *text, const char *word, int slips)
{
    for (; *word && same(*text, *word); word++)
        text++;
    if (!*text && !*word)
        return true;
    if (slips-- == 0)
        return false;
    if (!*text || !*word)
        return is_within(text + !!*text, word + !!*word, slips);
    return is_within(text + 1, word, slips) || is_within(text, word + 1, slips) ||
           is_within(text + 1, word + 1, slips) ||
           (same(text[0], word[1]) && same(text[1], word[0]) &&
            is_within(text + 2, word + 2, slips));
}

bool spelling_is_near(const char *text, const char *word)
{
    const size_t length = strlen(word);
    if (length >= 5)
        return is_within(text, word, length >= 8 ? 2 : 1);
    for (; *word && same(*text, *word); word++)
        text++;
    return !*word && same(text[0], 's') && !text[1];
}
