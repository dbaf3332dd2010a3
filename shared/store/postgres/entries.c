/* The shared entries and the change feed. */
#include "shared/store/postgres/tables.h"

static bool put_entry(RecordStore *store, const StoreEntry *entry, Error *error)
{
    return sql_execute(store,
                       entry->value ? "INSERT INTO entries (kind, key, value, expires)"
                                      " VALUES ($1, $2, $3, nullif($4, 0)) ON CONFLICT (kind, key)"
                                      " DO UPDATE SET value = $3, expires = excluded.expires"
                                    : "DELETE FROM entries WHERE kind = $1 AND key = $2",
                       PARAMETERS(sql_text(entry->kind), sql_text(entry->key),
                                  sql_text(entry->value), sql_integer(entry->expires)),
                       error);
}

static bool put_entries(RecordStore *store, const StoreEntry *entries, size_t count, int64_t date,
                        Error *error)
{
    bool well = sql_begin(store, error);
    for (size_t i = 0; well && i < count; i++)
        well = put_entry(store, &entries[i], error);
    well = well && sql_execute(store, "DELETE FROM entries WHERE expires <= $1",
                               PARAMETERS(sql_integer(date)), error);
    return sql_conclude(store, well, error);
}

static bool list_entries(RecordStore *store, const char *kind, EntryVisitor *visit, void *context,
                         Error *error)
{
    PGresult *rows = sql_query(store,
                               "SELECT kind, key, value, expires FROM entries"
                               " WHERE $1 IS NULL OR kind = $1 ORDER BY kind, key",
                               PARAMETERS(sql_text(kind)), error);
    if (!rows)
        return false;
    for (int i = 0; i < PQntuples(rows); i++)
        visit(context, &(StoreEntry){PQgetvalue(rows, i, 0), PQgetvalue(rows, i, 1),
                                     PQgetvalue(rows, i, 2), row_integer(&(SqlRow){rows, i, 3})});
    PQclear(rows);
    return true;
}

static bool last_change(RecordStore *store, int64_t *id, Error *error)
{
    return sql_number(store, "SELECT max(id) FROM changes", NO_PARAMETERS, id, error);
}

static bool list_changes(RecordStore *store, int64_t after, ChangeVisitor *visit, void *context,
                         Error *error)
{
    PGresult *rows = sql_query(
        store, "SELECT DISTINCT kind, subject FROM changes WHERE id > $1 AND writer <> $2::text",
        PARAMETERS(sql_integer(after), sql_integer(postgres_of(store)->writer)), error);
    if (!rows)
        return false;
    for (int i = 0; i < PQntuples(rows); i++)
        visit(context, change_kind_of(row_integer(&(SqlRow){rows, i, 0})), PQgetvalue(rows, i, 1));
    PQclear(rows);
    return true;
}

void postgres_offer_entries(RecordStoreOps *ops)
{
    ops->put_entries = put_entries;
    ops->entries = list_entries;
    ops->last_change = last_change;
    ops->changes = list_changes;
}
