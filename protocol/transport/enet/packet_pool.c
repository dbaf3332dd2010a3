#include "protocol/transport/enet/packet_pool.h"

#include "shared/base/memory.h"

#include <stdlib.h>

enum { STEP = 64, SIZES = 8, KEPT_MAX = 4096 };

typedef struct Block {
    _Alignas(max_align_t) struct Block *next;
    size_t steps; /* the size of the memory after this header, in steps */
} Block;

typedef struct {
    Block *top;
    size_t count;
} Pile;

static _Thread_local Pile piles[SIZES];

void *packet_pool_take(size_t size)
{
    const size_t steps = (size + STEP - 1) / STEP;
    if (steps < SIZES && piles[steps].top) {
        Pile *pile = &piles[steps];
        Block *block = pile->top;
        *pile = (Pile){block->next, pile->count - 1};
        if (block->next)
            prefetch(block->next, sizeof *block + size);
        return block + 1;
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
    block->next = pile->top;
    *pile = (Pile){block, pile->count + 1};
}

void packet_pool_empty(void)
{
    for (Pile *pile = piles; pile < piles + SIZES; pile++) {
        while (pile->top) {
            Block *block = pile->top;
            *pile = (Pile){block->next, pile->count - 1};
            free(block);
        }
    }
}
