/* Words from a fixed list, as people type them. */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>

/* Letter case aside, and with "_" or " " for "-". */
bool spelling_matches(const char *typed, const char *word);

/* Finds `typed` among `words`. The error suggests a near miss, or else lists them. `kind` is what
 * one of them is called. */
bool spelling_find(const char *typed, const char *const *words, size_t count, const char *kind,
                   size_t *index, Error *error);
