/* The text of a file that a person saved. */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>

typedef struct {
    char *text; /* without a byte order mark; a NUL follows, which `size` does not count */
    size_t size;
} Document;

/* Reads all of the UTF-8 file at `path` ("-" is stdin). The caller frees `text`. An error does not
 * name the file. */
bool document_read(const char *path, size_t max_mebibytes, Document *document, Error *error);
