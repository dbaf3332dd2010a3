#include "server/config/spelling.h"

#include "shared/base/text.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { WORD_SIZE = 32, NEAR_EDITS = 2 };

static size_t fewer(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t edits_between(const char *typed, const char *word)
{
    const size_t size = strlen(word);
    assert(size < WORD_SIZE);
    size_t row[WORD_SIZE] = {0};
    for (size_t i = 0; i <= size; i++)
        row[i] = i;
    for (; *typed; typed++) {
        const int letter = *typed == '_' || *typed == ' ' ? '-' : tolower((unsigned char)*typed);
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= size; i++) {
            const size_t replaced = diagonal + (letter != word[i - 1]);
            diagonal = row[i];
            row[i] = fewer(replaced, fewer(row[i], row[i - 1]) + 1);
        }
    }
    return row[size];
}

bool spelling_matches(const char *typed, const char *word)
{
    return edits_between(typed, word) == 0;
}

bool spelling_find(const char *typed, const char *const *words, size_t count, const char *kind,
                   size_t *index, Error *error)
{
    char list[sizeof error->text] = "";
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        const size_t edits = edits_between(typed, words[i]);
        if (edits < fewest) {
            fewest = edits;
            *index = i;
        }
        text_append(list, sizeof list, ", ", words[i]);
    }
    if (fewest == 0)
        return true;
    if (fewest <= NEAR_EDITS)
        return error_set(error, "there is no %s \"%s\": did you mean \"%s\"?", kind, typed,
                         words[*index]);
    return error_set(error, "there is no %s \"%s\": choose from %s", kind, typed, list);
}
