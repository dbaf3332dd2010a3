/* Opens whichever store a host has chosen. */
#pragma once

#include "shared/store/store.h"

/* The database at `url`, or if that is NULL or empty, the store of the data folder. */
RecordStore *store_open(const char *folder, const char *url, StoreAccess access, Error *error);
