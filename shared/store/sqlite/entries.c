/* The shared entries and the change feed. Release 0.1.0 knows nothing of either. */
#include "shared/store/sqlite/database.h"

#include <sodium.h>

static const char tables[] = "BEGIN IMMEDIATE;"
                             "CREATE TABLE IF NOT EXISTS entries ("
                             " kind TEXT NOT NULL,"
                             " key TEXT NOT NULL,"
                             " value TEXT NOT NULL,"
                             " expires INTEGER,"
                             " PRIMARY KEY (kind, key)"
                             ") STRICT, WITHOUT ROWID;"
                             "CREATE TABLE IF NOT EXISTS changes ("
                             " id INTEGER PRIMARY KEY,"
                             " writer INTEGER NOT NULL,"
                             " kind INTEGER NOT NULL,"
                             " subject TEXT NOT NULL"
                             ") STRICT;";

/* The triggers belong to this connection, so each change says who made it. */
static bool feed_from(RecordStore *store, const char *table, ChangeKind kind, const char *subject,
                      Error *error)
{
    static const char *const events[][2] = {
        {"INSERT", "new"}, {"UPDATE", "new"}, {"DELETE", "old"}};
    bool well = true;
    for (size_t i = 0; well && i < COUNT_OF(events); i++) {
        char *column = sqlite3_mprintf(subject, events[i][1]);
        char *sql =
            sqlite3_mprintf("CREATE TEMP TRIGGER feed_%s_%s AFTER %s ON main.%s BEGIN"
                            " INSERT INTO changes (writer, kind, subject) VALUES (%lld, %d, %s);"
                            " DELETE FROM changes WHERE id <= last_insert_rowid() - %d; END",
                            table, events[i][0], events[i][0], table,
                            (long long)sqlite_of(store)->writer, kind, column, CHANGES_KEPT);
        well = database_execute(store, sql, error);
        sqlite3_free(column);
        sqlite3_free(sql);
    }
    return well;
}

bool entries_open(RecordStore *store, Error *error)
{
    bool exist = false;
    randombytes_buf(&sqlite_of(store)->writer, sizeof sqlite_of(store)->writer);
    return database_has_table(store, "changes", &exist, error) &&
           (exist || database_conclude(store, database_execute(store, tables, error), error)) &&
           feed_from(store, "records", CHANGE_BOARDS, "lower(hex(%s.course))", error) &&
           feed_from(store, "names", CHANGE_NAME, "%s.name", error) &&
           feed_from(store, "entries", CHANGE_ENTRIES, "%s.kind", error);
}

/* `sql` has ?1 kind, ?2 key, ?3 value and ?4 expires, as far as it needs them. */
static bool execute_with(RecordStore *store, const char *sql, const StoreEntry *entry, Error *error)
{
    sqlite3_stmt *statement = database_prepare(store, sql, error);
    if (!statement)
        return false;
    sqlite3_bind_text(statement, 1, entry->kind, -1, SQLITE_STATIC);
    sqlite3_bind_text(statement, 2, entry->key, -1, SQLITE_STATIC);
    sqlite3_bind_text(statement, 3, entry->value, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 4, entry->expires);
    return database_run(store, statement, error);
}

bool sqlite_put_entries(RecordStore *store, const StoreEntry *entries, size_t count, int64_t date,
                        Error *error)
{
    bool well = database_execute(store, "BEGIN IMMEDIATE", error);
    for (size_t i = 0; well && i < count; i++)
        well = execute_with(store,
                            entries[i].value ? "REPLACE INTO entries (kind, key, value, expires)"
                                               " VALUES (?1, ?2, ?3, nullif(?4, 0))"
                                             : "DELETE FROM entries WHERE kind = ?1 AND key = ?2",
                            &entries[i], error);
    well = well && execute_with(store, "DELETE FROM entries WHERE expires <= ?4",
                                &(StoreEntry){.expires = date}, error);
    return database_conclude(store, well, error);
}

static const char *text_of(sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? text : "";
}

bool sqlite_entries(RecordStore *store, const char *kind, EntryVisitor *visit, void *context,
                    Error *error)
{
    bool exist = false;
    if (!database_has_table(store, "entries", &exist, error))
        return false;
    if (!exist)
        return true;
    sqlite3_stmt *rows = database_prepare(store,
                                          "SELECT kind, key, value, expires FROM entries"
                                          " WHERE ?1 IS NULL OR kind = ?1 ORDER BY kind, key",
                                          error);
    if (!rows)
        return false;
    sqlite3_bind_text(rows, 1, kind, -1, SQLITE_STATIC);
    while (sqlite3_step(rows) == SQLITE_ROW)
        visit(context, &(StoreEntry){text_of(rows, 0), text_of(rows, 1), text_of(rows, 2),
                                     sqlite3_column_int64(rows, 3)});
    return database_finish(store, rows, error);
}

bool sqlite_last_change(RecordStore *store, int64_t *id, Error *error)
{
    sqlite3_stmt *select = database_prepare(store, "SELECT max(id) FROM changes", error);
    if (!select)
        return false;
    *id = sqlite3_step(select) == SQLITE_ROW ? sqlite3_column_int64(select, 0) : 0;
    return database_finish(store, select, error);
}

bool sqlite_changes(RecordStore *store, int64_t after, ChangeVisitor *visit, void *context,
                    Error *error)
{
    sqlite3_stmt *rows = database_prepare(
        store, "SELECT DISTINCT kind, subject FROM changes WHERE id > ?1 AND writer <> ?2", error);
    if (!rows)
        return false;
    sqlite3_bind_int64(rows, 1, after);
    sqlite3_bind_int64(rows, 2, sqlite_of(store)->writer);
    while (sqlite3_step(rows) == SQLITE_ROW)
        visit(context, change_kind_of(sqlite3_column_int64(rows, 0)), text_of(rows, 1));
    return database_finish(store, rows, error);
}
