/* A record store in memory, for a server that has no data folder. Closing it loses everything. */
#pragma once

#include "shared/store/store.h"

enum { MEMORY_RESULTS_MAX = 1000 }; /* it forgets older ones */

RecordStore *memory_store_create(void);
