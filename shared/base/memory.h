/* Allocation that cannot fail: every size is bounded by a stated limit, so running out of memory
 * ends the program with a message. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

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

/* Asks the CPU to load memory into its cache. Call it a little before the memory is read. */
static inline void prefetch(const void *start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += 64)
        __builtin_prefetch((const char *)start + offset);
}
