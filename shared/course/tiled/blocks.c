#include "shared/course/tiled/blocks.h"

#include "shared/base/memory.h"

#include <stdlib.h>

enum { RUNS_MAX = 2000000 };

static int compare_by_row(const void *one, const void *other)
{
    const Block *a = one;
    const Block *b = other;
    return a->top != b->top ? a->top - b->top : a->left - b->left;
}

static int compare_by_span(const void *one, const void *other)
{
    const Block *a = one;
    const Block *b = other;
    if (a->left != b->left)
        return a->left - b->left;
    return a->right != b->right ? a->right - b->right : a->top - b->top;
}

static bool extend_along(Block *block, Block next)
{
    if (next.top != block->top || next.left > block->right)
        return false;
    if (next.right > block->right)
        block->right = next.right;
    return true;
}

static bool extend_down(Block *block, Block next)
{
    if (next.left != block->left || next.right != block->right || next.top != block->bottom)
        return false;
    block->bottom = next.bottom;
    return true;
}

static void join(Blocks *blocks, int (*compare)(const void *, const void *),
                 bool (*extend)(Block *, Block))
{
    if (blocks->count == 0)
        return;
    qsort(blocks->items, blocks->count, sizeof(Block), compare);
    size_t last = 0;
    for (size_t i = 1; i < blocks->count; i++)
        if (!extend(&blocks->items[last], blocks->items[i]))
            blocks->items[++last] = blocks->items[i];
    blocks->count = last + 1;
}

bool blocks_add(Blocks *blocks, Block block, size_t *run_total, Error *error)
{
    for (int32_t y = block.top; y < block.bottom; y++) {
        const Block run = {block.left, y, block.right, y + 1};
        Block *last = blocks->count > 0 ? &blocks->items[blocks->count - 1] : NULL;
        if (last && last->left <= run.left && extend_along(last, run))
            continue;
        if (++*run_total > RUNS_MAX)
            return error_set(error, "it has more than %d separate runs of tiles: simplify it",
                             RUNS_MAX);
        blocks->items = reserve(blocks->items, &blocks->capacity, blocks->count + 1, sizeof(Block));
        blocks->items[blocks->count++] = run;
    }
    return true;
}

void blocks_join(Blocks *blocks)
{
    join(blocks, compare_by_row, extend_along);
    join(blocks, compare_by_span, extend_down);
}
