/* Copying another store into a PostgreSQL store. */
#pragma once

#include "shared/store/store.h"

/* Counts of what was copied, unless noted. */
typedef struct {
    size_t records, names, results, entries;
    size_t skipped;         /* copied before, or the database has a better or newer one */
    size_t taken_names;     /* not copied, as they are another player's in the database */
    size_t missing_replays; /* records and results that were copied without one */
} ImportReport;

/* Adds all that `source` holds to a writable PostgreSQL store, and adds to the report. Nothing is
 * copied twice, even if it has been removed from the database since, so a failed import can simply
 * be repeated. Servers may be using both stores. */
bool postgres_store_import(RecordStore *store, RecordStore *source, ImportReport *report,
                           Error *error);
