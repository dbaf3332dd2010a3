/* One exchange with the store, for the record writer: it saves this server's shared entries, and
 * reads what others have changed. */
#pragma once

#include "server/records/name_cache.h"
#include "server/records/shared_entries.h"

typedef struct {
    char name[NAME_SIZE];
    NameOwners owners;
} ChangedName;

typedef struct {
    json_t *unsaved; /* a table of entries, to write */
    int64_t date;
    ChangeCursor cursor; /* it is moved on */

    bool written, read;
    Error failure;

    /* If it was read: */
    bool everything;     /* may have changed */
    NameCache all_names; /* only then */
    json_t *entries;     /* a table of the kinds that changed */
    ChangedName *names;
    size_t name_count, name_capacity;
    CourseHash *courses;
    size_t course_count, course_capacity;
} StoreSync;

StoreSync *store_sync_create(const SharedEntries *entries, ChangeCursor cursor, int64_t date);
/* Accepts NULL. */
void store_sync_destroy(StoreSync *sync);
/* Waits for the store. */
void store_sync_run(StoreSync *sync, RecordStore *store);
