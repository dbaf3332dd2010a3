/* Keyword matching, with "did you mean" suggestions. Letter case is ignored, and "-", "_" and a
 * space are the same. */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>

bool suggest_matches(const char *typed, const char *word);

/* For where any text is allowed: whether `typed` looks like a typo for `word`, being its plural or
 * a letter or two off. Short words get no such leeway, or "wall" would be taken for "ball". */
bool suggest_is_near(const char *typed, const char *word);

/* For where only `words` are allowed: finds `typed` among them. The error suggests a near miss, or
 * else lists them. `kind` is the noun that the error uses for such a word. */
bool suggest_find(const char *typed, const char *const *words, size_t count, const char *kind,
                  size_t *index, Error *error);
