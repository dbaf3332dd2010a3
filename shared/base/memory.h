/* Allocation that cannot fail: every size is bounded by a stated limit, so running out of memory
 * ends the program with a message. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed. Release with free. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t item_size);

/* Returns `items`, moved if need be, with room for at least `needed` of them. */
__attribute__((returns_nonnull)) void *reserve(void *items, size_t *capacity, size_t needed,
                                               size_t item_size);

/* Starts to bring memory into the cache, a little before it is needed. */
static inline void prefetch(const void *start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += 64)
        __builtin_prefetch((const char *)start + offset);
}
