/* The INI reader, for server configuration and user settings. Indenting means nothing, a value may
 * be quoted, and a comment may follow it. */
#pragma once

#include "shared/base/error.h"

/* Stored files hold values that these two read differently, so neither can become the other. */
typedef enum {
    /* A # or ; starts a comment only with a space on both sides, so `Pier #2` is whole, and single
     * quotes are quotes too. Reading stops at the first error. */
    INI_SERVER,
    /* Any # or ; after a space starts a comment, and double quotes may hold more of them. The lines
     * after an error still count. */
    INI_SETTINGS,
} IniDialect;

typedef struct {
    const char *section; /* "" before the first */
    const char *key;     /* NULL for the line that opens a section */
    const char *value;
    int line;
} IniEntry;

typedef bool IniVisit(void *context, const IniEntry *entry, Error *error);

/* The error is the first one, and names the file, the line and the key. */
bool ini_file_read(const char *path, IniDialect dialect, IniVisit *visit, void *context,
                   Error *error);

/* Reads yes or no, true or false, on or off, 1 or 0, in any letter case. */
bool ini_read_switch(const char *value, bool *on, Error *error);
