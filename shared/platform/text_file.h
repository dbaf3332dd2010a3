/* Reading of text files that people write: maps, scripts, settings and keys. */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>

typedef struct {
    char *text; /* without a byte order mark; a NUL follows, which `size` does not count */
    size_t size;
} TextFile;

/* Reads all of the UTF-8 file at `path` ("-" is stdin). The caller frees `text`. An error does not
 * name the file. A pipe that nothing writes to, or a device with nothing to give, is an error. */
bool text_file_read(const char *path, size_t max_mebibytes, TextFile *contents, Error *error);
/* The same, but a named pipe's writer may take any time to come. */
bool text_file_await(const char *path, size_t max_mebibytes, TextFile *contents, Error *error);

/* While this is set, text_file_read on the calling thread refuses all pipes and terminals. */
void text_file_never_wait(bool never);
