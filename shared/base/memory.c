#include "shared/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory)
{
    if (!memory) {
        fputs("hawser: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *allocate(size_t count, size_t item_size)
{
    return checked(calloc(count ? count : 1, item_size));
}

void *reserve(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (items && needed <= *capacity)
        return items;
    *capacity = needed + needed / 2 + 8;
    return checked(realloc(items, *capacity * item_size));
}

Bytes bytes_copy(const void *data, size_t size)
{
    uint8_t *copy = allocate(size + 1, 1);
    return (Bytes){size > 0 ? memcpy(copy, data, size) : copy, size};
}

char *string_copy(const char *text)
{
    return (char *)bytes_copy(text, strlen(text)).data;
}
