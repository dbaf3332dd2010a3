#include "protocol/transport/enet/packet_pool.h"

#include "shared/base/memory.h"

#include <stdlib.h>

enum { STEP = 64, SIZES = 8, KEPT_MAX = 4096, PREFETCHED_AHEAD = 4 };

typedef struct {
    _Alignas(max_align_t) size_t steps; /* the size of the memory after this header, in steps */
} Block;

/* It is an array, as a list would have to wait for each cold block before it knew the next. */
typedef struct {
    Block **blocks;
    size_t count, capacity;
} Pile;

static _Thread_local Pile piles[SIZES];

void *packet_pool_take(size_t size)
{
    const size_t steps = (size + STEP - 1) / STEP;
    if (steps < SIZES && piles[steps].count > 0) {
        Pile *pile = &piles[steps];
        if (--pile->count >= PREFETCHED_AHEAD)
            prefetch(pile->blocks[pile->count - PREFETCHED_AHEAD], sizeof(Block) + size);
        return pile->blocks[pile->count] + 1;
    }
    Block *block = malloc(sizeof *block + steps * STEP);
    if (!block)
        return NULL;
    block->steps = steps;
    return block + 1;
}

void packet_pool_release(void *memory)
{
    if (!memory)
        return;
    Block *block = (Block *)memory - 1;
    if (block->steps >= SIZES || piles[block->steps].count == KEPT_MAX) {
        free(block);
        return;
    }
    Pile *pile = &piles[block->steps];
    pile->blocks = reserve(pile->blocks, &pile->capacity, pile->count + 1, sizeof(Block *));
    pile->blocks[pile->count++] = block;
}

void packet_pool_empty(void)
{
    for (Pile *pile = piles; pile < piles + SIZES; pile++) {
        for (size_t i = 0; i < pile->count; i++)
            free(pile->blocks[i]);
        free(pile->blocks);
        *pile = (Pile){0};
    }
}
