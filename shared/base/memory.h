/* Allocation that cannot fail: every size is bounded by a stated limit, so running out of memory
 * ends the program with a message. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
/* -1, 0 or 1, as qsort wants it. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* An owned byte buffer. Release `data` with free. */
typedef struct {
    uint8_t *data;
    size_t size;
} Bytes;

/* Zeroed. Release with free. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t item_size);

/* Returns `items`, moved if need be, with room for at least `needed` of them. */
__attribute__((returns_nonnull)) void *reserve(void *items, size_t *capacity, size_t needed,
                                               size_t item_size);

/* Release each with free. The bytes are followed by a NUL, which `size` does not count. */
Bytes bytes_copy(const void *data, size_t size);
char *string_copy(const char *text);

/* For a function that only prefetches. gcc sees no effect in one, and drops the calls to it unless
 * they are inlined first. */
#define PREFETCHER __attribute__((always_inline)) static inline

/* Asks the CPU to load memory into its cache. Call it a little before the memory is read. */
PREFETCHER void prefetch(const void *start, size_t size)
{
    enum { LINE = 64 };
    for (size_t offset = 0; offset < size; offset += LINE)
        __builtin_prefetch((const char *)start + offset);
    if (size > 0)
        __builtin_prefetch((const char *)start + size - 1);
}
