/* An INI file as people write it. Indenting means nothing, a value may be quoted, and a comment
 * may follow it. */
#pragma once

#include "shared/base/error.h"

typedef struct {
    const char *section; /* "" before the first */
    const char *key;     /* NULL for the line that opens a section */
    const char *value;
    int line;
} IniEntry;

typedef bool IniVisit(void *context, const IniEntry *entry, Error *error);

/* Stops at the first error, which then names the file, the line and the key. */
bool ini_file_read(const char *path, IniVisit *visit, void *context, Error *error);
