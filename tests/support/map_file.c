#include "tests/support/map_file.h"

#include "shared/base/memory.h"
#include "tests/support/scratch.h"

#include <stdlib.h>
#include <string.h>

const char *map_file(const char *path, const char *json)
{
    char *text = allocate(strlen(json) + 1, 1);
    for (size_t i = 0; json[i]; i++)
        text[i] = json[i] == '\'' ? '"' : json[i];
    scratch_write(path, text);
    free(text);
    return path;
}
