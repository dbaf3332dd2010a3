/* The tick thread's copy of the store's shared entries. Nothing here waits. A change shows here at
 * once, is written in the background for as long as it takes, and then reaches the other servers.
 * Of two servers that write one entry, the later one wins. */
#pragma once

#include "shared/store/entry_kinds.h"
#include "shared/store/json_members.h"
#include "shared/store/store.h"

/* The record queue has the server's: see records_entries. */
typedef struct SharedEntries SharedEntries;

/* Takes `value` over. `expires` is a date, or 0 for never. Kinds and keys are UTF-8. */
void shared_entries_put(SharedEntries *entries, const char *kind, const char *key, json_t *value,
                        int64_t expires);
void shared_entries_remove(SharedEntries *entries, const char *kind, const char *key);

/* NULL if there is none, or it has expired by `date`. It is valid until the next change or tick. */
const json_t *shared_entries_get(const SharedEntries *entries, const char *kind, const char *key,
                                 int64_t date);

/* A date, or 0 for never. */
int64_t shared_entries_expiry(const SharedEntries *entries, const char *kind, const char *key);

/* Of the entries of that kind it may change only the one that it is given. */
typedef void SharedEntryVisitor(void *context, const char *key, const json_t *value);
/* Those that have not expired by `date`, in no fixed order. */
void shared_entries_each(const SharedEntries *entries, const char *kind, int64_t date,
                         SharedEntryVisitor *visit, void *context);

/* Rises whenever an entry of the kind changes, here or on another server. It is 0 before the first.
 */
uint64_t shared_entries_version(const SharedEntries *entries, const char *kind);
/* Whether the store has every change that was made here. */
bool shared_entries_are_saved(const SharedEntries *entries);

/* The rest is for the record queue. It passes entries around as *tables*: JSON objects of the form
 * {KIND: {KEY: [VALUE, EXPIRES]}}, with null in place of the array for a removal. */

SharedEntries *shared_entries_create(void);
void shared_entries_destroy(SharedEntries *entries);

/* A copy of the changes that the store lacks, which another thread may have. */
json_t *shared_entries_unsaved(const SharedEntries *entries);
void shared_entries_note_saved(SharedEntries *entries, json_t *table);
/* Gives up on the changes of that kind that the store lacks. */
void shared_entries_abandon(SharedEntries *entries, const char *kind);
/* Replaces each kind that the table has, or with `complete` every kind. Unsaved changes stay. */
void shared_entries_adopt(SharedEntries *entries, json_t *table, bool complete);

/* These two wait for the store. The second adds one kind to the table, or with NULL all. */
bool entry_table_write(json_t *table, RecordStore *store, int64_t date, Error *error);
bool entry_table_read(json_t *table, RecordStore *store, const char *kind, Error *error);
