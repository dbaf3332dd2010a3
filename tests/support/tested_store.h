/* The store that the store's tests run on. It is the SQLite store of the test's own folder, unless
 * HAWSER_TEST_STORE holds the URL of a PostgreSQL database: tests/postgres sets that. */
#pragma once

#include "shared/store/store.h"

/* Within one test, every call opens the same store, which is empty at first. */
RecordStore *tested_store_open(StoreAccess access);
