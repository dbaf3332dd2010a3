/* Words from a fixed list, as people type them. Letter case never counts, and "-", "_" and a space
 * are alike. */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>

bool suggest_matches(const char *typed, const char *word);

/* For where any text is allowed: whether `typed` looks like a slip for `word`, being its plural or
 * a letter or two off. Short words get no such leeway, or "wall" would be taken for "ball". */
bool suggest_is_near(const char *typed, const char *word);

/* For where only `words` are allowed: finds `typed` among them. The error suggests a near miss, or
 * else lists them. `kind` is what one of them is called. */
bool suggest_find(const char *typed, const char *const *words, size_t count, const char *kind,
                  size_t *index, Error *error);
