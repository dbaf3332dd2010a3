#include "shared/base/suggest.h"

#include "shared/base/text.h"

#include <ctype.h>
#include <string.h>

enum { NEAR_SLIPS = 2 };

static int folded(char letter)
{
    return letter == '_' || letter == ' ' ? '-' : tolower((unsigned char)letter);
}

static bool same(char a, char b)
{
    return folded(a) == folded(b);
}

/* A slip is a letter added, dropped or changed, or two swapped. */
static bool is_within(const char *typed, const char *word, int slips)
{
    for (; *word && same(*typed, *word); word++)
        typed++;
    if (!*typed && !*word)
        return true;
    if (slips-- == 0)
        return false;
    if (!*typed || !*word)
        return is_within(typed + !!*typed, word + !!*word, slips);
    return is_within(typed + 1, word, slips) || is_within(typed, word + 1, slips) ||
           is_within(typed + 1, word + 1, slips) ||
           (same(typed[0], word[1]) && same(typed[1], word[0]) &&
            is_within(typed + 2, word + 2, slips));
}

bool suggest_matches(const char *typed, const char *word)
{
    return is_within(typed, word, 0);
}

bool suggest_is_near(const char *typed, const char *word)
{
    const size_t length = strlen(word);
    if (length >= 5)
        return is_within(typed, word, length >= 8 ? NEAR_SLIPS : 1);
    for (; *word && same(*typed, *word); word++)
        typed++;
    return !*word && same(typed[0], 's') && !typed[1];
}

bool suggest_find(const char *typed, const char *const *words, size_t count, const char *kind,
                  size_t *index, Error *error)
{
    for (int slips = 0; slips <= NEAR_SLIPS; slips++)
        for (*index = 0; *index < count; ++*index)
            if (is_within(typed, words[*index], slips))
                return slips == 0 || error_set(error, "there is no %s \"%s\": did you mean \"%s\"?",
                                               kind, typed, words[*index]);
    char list[sizeof error->text] = "";
    for (size_t i = 0; i < count; i++)
        text_append(list, sizeof list, ", ", words[i]);
    return error_set(error, "there is no %s \"%s\": choose from %s", kind, typed, list);
}
