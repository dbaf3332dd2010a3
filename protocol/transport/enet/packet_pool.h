/* A memory pool for ENet, which allocates three small blocks for each packet. A full server frees
 * a thousand at a time, which is more than malloc caches. */
#pragma once

#include <stddef.h>

/* As malloc and free. Each thread keeps a bounded number of the blocks that it has released. */
void *packet_pool_take(size_t size);
void packet_pool_release(void *memory);
/* Frees the blocks that this thread keeps, which would leak when it ends. */
void packet_pool_empty(void);
