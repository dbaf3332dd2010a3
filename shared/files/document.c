#include "shared/files/document.h"

#include "shared/base/memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_SIZE = 65536, MEBIBYTE = 1 << 20 };

static bool read_all(FILE *file, size_t max_mebibytes, Document *document, Error *error)
{
    size_t capacity = 0;
    for (size_t got = CHUNK_SIZE; got == CHUNK_SIZE;) {
        document->text = reserve(document->text, &capacity, document->size + CHUNK_SIZE + 1, 1);
        got = fread(document->text + document->size, 1, CHUNK_SIZE, file);
        document->size += got;
        document->text[document->size] = '\0';
        if (document->size > max_mebibytes * MEBIBYTE)
            return error_set(error, "it is larger than the limit of %zu MiB", max_mebibytes);
    }
    return !ferror(file) || error_set(error, "cannot read it: %s", strerror(errno));
}

static bool take_as_utf8(Document *document, Error *error)
{
    static const char mark[] = "\xef\xbb\xbf";
    const size_t mark_size = sizeof mark - 1;
    if (strlen(document->text) < document->size)
        return error_set(error, "it is UTF-16, or not text at all: save it as UTF-8");
    if (strncmp(document->text, mark, mark_size) == 0) {
        document->size -= mark_size;
        memmove(document->text, document->text + mark_size, document->size + 1);
    }
    return true;
}

bool document_read(const char *path, size_t max_mebibytes, Document *document, Error *error)
{
    *document = (Document){0};
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        return error_set(error, "cannot open it: %s", strerror(errno));
    const bool read =
        read_all(file, max_mebibytes, document, error) && take_as_utf8(document, error);
    if (file != stdin)
        fclose(file);
    if (!read) {
        free(document->text);
        *document = (Document){0};
    }
    return read;
}
