#include "server/records/shared_entries.h"

#include "shared/base/memory.h"
#include "shared/store/withheld.h"

#include <stdlib.h>
#include <string.h>

struct SharedEntries {
    json_t *known, *unsaved; /* tables */
    json_t *versions;        /* by kind */
};

SharedEntries *shared_entries_create(void)
{
    SharedEntries *entries = allocate(1, sizeof *entries);
    *entries = (SharedEntries){json_object(), json_object(), json_object()};
    return entries;
}

void shared_entries_destroy(SharedEntries *entries)
{
    json_decref(entries->known);
    json_decref(entries->unsaved);
    json_decref(entries->versions);
    free(entries);
}

/* Adds the kind if need be. */
static json_t *rows_of(json_t *table, const char *kind)
{
    if (!json_object_get(table, kind))
        json_object_set_new_nocheck(table, kind, json_object());
    return json_object_get(table, kind);
}

static json_t *row_create(json_t *value, int64_t expires)
{
    return json_pack("[oI]", value, (json_int_t)expires);
}

static int64_t row_expiry(const json_t *row)
{
    return json_integer_value(json_array_get(row, 1));
}

static const json_t *row_value(const json_t *row, int64_t date)
{
    return row_expiry(row) == 0 || date < row_expiry(row) ? json_array_get(row, 0) : NULL;
}

static void apply(json_t *rows, const char *key, json_t *row)
{
    if (json_is_null(row))
        json_object_del(rows, key);
    else
        json_object_set_nocheck(rows, key, row);
}

uint64_t shared_entries_version(const SharedEntries *entries, const char *kind)
{
    return (uint64_t)json_integer_in(entries->versions, kind);
}

static void raise_version(SharedEntries *entries, const char *kind)
{
    const json_int_t next = (json_int_t)shared_entries_version(entries, kind) + 1;
    json_object_set_new_nocheck(entries->versions, kind, json_integer(next));
}

/* `key` may be the very one that `known` holds, so that goes last. */
static void change(SharedEntries *entries, const char *kind, const char *key, json_t *row)
{
    json_object_set_new_nocheck(rows_of(entries->unsaved, kind), key, row);
    apply(rows_of(entries->known, kind), key, row);
    raise_version(entries, kind);
}

void shared_entries_put(SharedEntries *entries, const char *kind, const char *key, json_t *value,
                        int64_t expires)
{
    if (value)
        change(entries, kind, key, row_create(value, expires));
}

void shared_entries_remove(SharedEntries *entries, const char *kind, const char *key)
{
    change(entries, kind, key, json_null());
}

const json_t *shared_entries_get(const SharedEntries *entries, const char *kind, const char *key,
                                 int64_t date)
{
    return row_value(json_object_get(json_object_get(entries->known, kind), key), date);
}

int64_t shared_entries_expiry(const SharedEntries *entries, const char *kind, const char *key)
{
    return row_expiry(json_object_get(json_object_get(entries->known, kind), key));
}

void shared_entries_each(const SharedEntries *entries, const char *kind, int64_t date,
                         SharedEntryVisitor *visit, void *context)
{
    json_t *rows = json_object_get(entries->known, kind);
    const char *key = NULL;
    json_t *row = NULL;
    void *next = NULL;
    json_object_foreach_safe(rows, next, key, row)
    {
        if (row_value(row, date))
            visit(context, key, row_value(row, date));
    }
}

bool shared_entries_are_saved(const SharedEntries *entries)
{
    return json_object_size(entries->unsaved) == 0;
}

json_t *shared_entries_unsaved(const SharedEntries *entries)
{
    return json_deep_copy(entries->unsaved);
}

void shared_entries_note_saved(SharedEntries *entries, json_t *table)
{
    const char *kind = NULL, *key = NULL;
    json_t *rows = NULL, *row = NULL;
    json_object_foreach(table, kind, rows)
    {
        json_t *unsaved = json_object_get(entries->unsaved, kind);
        json_object_foreach(rows, key, row)
        {
            if (json_equal(row, json_object_get(unsaved, key)))
                json_object_del(unsaved, key);
        }
        if (json_object_size(unsaved) == 0)
            json_object_del(entries->unsaved, kind);
    }
}

static void adopt_kind(SharedEntries *entries, const char *kind, json_t *rows)
{
    json_t *unsaved = json_object_get(entries->unsaved, kind);
    const char *key = NULL;
    json_t *row = NULL;
    json_object_foreach(unsaved, key, row)
    {
        apply(rows, key, row);
    }
    if (json_equal(rows, rows_of(entries->known, kind)))
        return;
    json_object_set_nocheck(entries->known, kind, rows);
    raise_version(entries, kind);
}

void shared_entries_abandon(SharedEntries *entries, const char *kind)
{
    json_object_del(entries->unsaved, kind);
}

void shared_entries_adopt(SharedEntries *entries, json_t *table, bool complete)
{
    const char *kind = NULL;
    json_t *rows = NULL;
    json_object_foreach(entries->known, kind, rows)
    {
        if (complete)
            rows_of(table, kind);
    }
    json_object_foreach(table, kind, rows)
    {
        adopt_kind(entries, kind, rows);
    }
}

bool entry_table_write(json_t *table, RecordStore *store, int64_t date, Error *error)
{
    StoreEntry *list = NULL;
    size_t count = 0, capacity = 0;
    const char *kind = NULL, *key = NULL;
    json_t *rows = NULL, *row = NULL;
    json_object_foreach(table, kind, rows)
    {
        json_object_foreach(rows, key, row)
        {
            list = reserve(list, &capacity, count + 1, sizeof *list);
            const char *value = json_dumps(json_array_get(row, 0), JSON_COMPACT | JSON_ENCODE_ANY);
            list[count++] = (StoreEntry){kind, key, value, row_expiry(row)};
        }
    }
    const bool well = count == 0 || store_put_entries(store, list, count, date, error);
    for (size_t i = 0; i < count; i++)
        free((char *)list[i].value);
    free(list);
    return well;
}

static void add_row(void *table, const StoreEntry *entry)
{
    if (strncmp(entry->kind, BULKY_KIND_PREFIX, strlen(BULKY_KIND_PREFIX)) == 0)
        return;
    json_t *value = json_loads(entry->value, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    if (value)
        json_object_set_new_nocheck(rows_of(table, entry->kind), entry->key,
                                    row_create(value, entry->expires));
}

bool entry_table_read(json_t *table, RecordStore *store, const char *kind, Error *error)
{
    if (kind)
        rows_of(table, kind);
    return store_entries(store, kind, add_row, table, error);
}
