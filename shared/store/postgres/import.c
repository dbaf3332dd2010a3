/* The table `imported` has a fingerprint of each thing that was copied. */
#include "shared/store/postgres/import.h"

#include "shared/store/entry_kinds.h"
#include "shared/store/postgres/tables.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { COMMIT_EVERY = 100 };

typedef struct {
    RecordStore *store, *source;
    ImportReport *report;
    Error *error;
    bool well;
    size_t uncommitted;
    NameOwner *names; /* the source's, by name */
    size_t name_count, name_capacity;
} Import;

/* Whether the thing that `parts` identify is yet to be copied. It notes that it now has been. */
static bool is_new(Import *import, const SqlValue *parts)
{
    if (import->well && ++import->uncommitted > COMMIT_EVERY) {
        import->uncommitted = 0;
        import->well = sql_conclude(import->store, true, import->error) &&
                       sql_begin(import->store, import->error);
    }
    uint8_t fingerprint[16];
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof fingerprint);
    for (const SqlValue *part = parts; part->type != SQL_END; part++) {
        char head[48];
        text_format(head, sizeof head, "%" PRId64 " %zu:", part->number, part->size);
        crypto_generichash_update(&state, (const uint8_t *)head, strlen(head));
        if (part->data)
            crypto_generichash_update(&state, part->data, part->size);
    }
    crypto_generichash_final(&state, fingerprint, sizeof fingerprint);
    int64_t added = 0;
    import->well =
        import->well &&
        sql_number(import->store,
                   "INSERT INTO imported VALUES ($1) ON CONFLICT DO NOTHING RETURNING 1",
                   PARAMETERS(sql_bytes(fingerprint, sizeof fingerprint)), &added, import->error);
    import->report->skipped += added == 0;
    return added != 0;
}

static void collect_name(void *context, const NameOwner *owner)
{
    Import *import = context;
    import->names =
        reserve(import->names, &import->name_capacity, import->name_count + 1, sizeof *owner);
    import->names[import->name_count++] = *owner;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const NameOwner *)a)->name, ((const NameOwner *)b)->name);
}

static bool has_owner(const Import *import, const NameOwner *owner)
{
    const NameOwner *found =
        bsearch(owner, import->names, import->name_count, sizeof *owner, compare_names);
    return found && key_equal(found->keys.key, owner->keys.key);
}

/* Lookalikes that stood side by side in the source do not count against each other. */
static bool is_taken(Import *import, const NameOwner *owner)
{
    NameOwners present = {0}, others = {0};
    import->well = store_owners(import->store, owner->name, &present, import->error);
    for (size_t i = 0; i < present.count; i++)
        if (!has_owner(import, &present.items[i]))
            name_owners_add(&others, &present.items[i]);
    const bool taken = name_owners_judge(&others, owner->name, owner->keys) == NAME_TAKEN;
    name_owners_clear(&present);
    name_owners_clear(&others);
    return taken;
}

static void import_name(Import *import, const NameOwner *owner)
{
    if (import->well && is_taken(import, owner)) {
        import->report->taken_names++;
    } else if (is_new(import, PARAMETERS(sql_text("name"), sql_text(owner->name),
                                         sql_bytes(&owner->keys, sizeof owner->keys)))) {
        import->well = name_insert(import->store, owner, import->error);
        import->report->names++;
    }
}

static bool import_names(Import *import)
{
    const bool read = store_all_owners(import->source, collect_name, import, import->error);
    if (import->name_count > 0)
        qsort(import->names, import->name_count, sizeof *import->names, compare_names);
    for (size_t i = 0; read && i < import->name_count; i++)
        import_name(import, &import->names[i]);
    free(import->names);
    return read;
}

/* A replay that is gone is counted. One that is there and cannot be read ends the import. */
static void note_unread(Import *import, const Error *why)
{
    import->report->missing_replays++;
    if (why->code == ERROR_NOT_FOUND)
        return;
    *import->error = *why;
    import->well = false;
}

static void import_record(void *context, const Record *record)
{
    Import *import = context;
    if (!is_new(import, PARAMETERS(sql_text("record"), sql_bytes(&record->course, COURSE_HASH_SIZE),
                                   sql_integer(record->physics), sql_bool(record->author.bot),
                                   sql_bytes(&record->author.key, KEY_SIZE),
                                   sql_integer(record->time_ms), sql_integer(record->author.date))))
        return;
    uint32_t best_ms = 0;
    import->well = import->store->ops->best(import->store, record, &best_ms, import->error);
    if (!import->well || (best_ms != 0 && best_ms <= record->time_ms)) {
        import->report->skipped++;
        return;
    }
    Bytes replay = {0};
    Error why;
    if (!store_replay(import->source, record, REPLAY_BYTES_MAX, &replay, &why))
        note_unread(import, &why);
    import->well = import->well && record_insert(import->store, record, replay, import->error);
    import->report->records++;
    free(replay.data);
}

static void import_result(void *context, const StoredResult *result)
{
    Import *import = context;
    if (!is_new(import,
                PARAMETERS(sql_text("result"), sql_integer(result->id), sql_text(result->room),
                           sql_integer(result->date), sql_bytes(&result->players[0].key, KEY_SIZE),
                           sql_integer((int64_t)result->hash))))
        return;
    Bytes replay = {0};
    Error why;
    if (result->has_replay &&
        !store_result_replay(import->source, result, REPLAY_BYTES_MAX, &replay, &why))
        note_unread(import, &why);
    import->well = import->well && result_insert(import->store, result, replay, import->error);
    import->report->results++;
    free(replay.data);
}

static void import_entry(void *context, const StoreEntry *entry)
{
    Import *import = context;
    const SqlValue *values = PARAMETERS(sql_text(entry->kind), sql_text(entry->key),
                                        sql_text(entry->value), sql_integer(entry->expires));
    /* The source's servers do not share the database, so they are no siblings of its own. */
    if (strcmp(entry->kind, SERVER_KIND) == 0 || !is_new(import, values))
        return;
    int64_t added = 0;
    import->well =
        sql_number(import->store,
                   "INSERT INTO entries (kind, key, value, expires)"
                   " VALUES ($1, $2, $3, nullif($4, 0)) ON CONFLICT DO NOTHING RETURNING 1",
                   values, &added, import->error);
    ++*(added ? &import->report->entries : &import->report->skipped);
}

bool postgres_store_import(RecordStore *store, RecordStore *source, ImportReport *report,
                           Error *error)
{
    Import import = {store, source, report, error, .well = sql_begin(store, error)};
    const bool read =
        import.well && import_names(&import) &&
        store_records(source, (RecordQuery){.any_physics = true}, import_record, &import, error) &&
        store_results(source, (ResultQuery){0}, import_result, &import, error) &&
        store_entries(source, NULL, import_entry, &import, error);
    return sql_conclude(store, read && import.well, error);
}
