/* A record store in memory, for a server that has no data folder. Closing it loses everything. */
#pragma once

#include "shared/store/store.h"

RecordStore *memory_store_create(void);
