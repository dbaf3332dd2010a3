/* Who owns which name. Release 0.1.0 knows only the columns `name` and `key`, and may still be
 * writing to the same database, so a row's `folded` is filled in before each use. */
#include "shared/store/sqlite/database.h"

#include <string.h>

static void fold_in_sql(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    const char *name = (const char *)sqlite3_value_text(arguments[0]);
    sqlite3_result_text(call, name_fold(name ? name : "").text, -1, SQLITE_TRANSIENT);
}

bool names_fold_new(RecordStore *store, Error *error)
{
    return database_execute(store, "UPDATE names SET folded = fold(name) WHERE folded IS NULL",
                            error);
}

static bool has_columns(RecordStore *store)
{
    sqlite3_stmt *select = database_prepare(store, "SELECT folded FROM names", &(Error){0});
    const bool prepared = select != NULL;
    sqlite3_finalize(select);
    return prepared;
}

bool names_open(RecordStore *store, Error *error)
{
    if (sqlite3_create_function(sqlite_of(store)->database, "fold", 1,
                                SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL, fold_in_sql, NULL,
                                NULL) != SQLITE_OK)
        return database_fail(store, error);
    if (has_columns(store))
        return true;
    /* Look again under the lock: another server may be starting too. */
    const bool well =
        database_execute(store, "BEGIN IMMEDIATE", error) &&
        (has_columns(store) ||
         database_execute(store,
                          "ALTER TABLE names ADD COLUMN folded TEXT;"
                          "ALTER TABLE names ADD COLUMN parent BLOB CHECK (length(parent) = 32);"
                          "CREATE INDEX folded_names ON names (folded);",
                          error)) &&
        names_fold_new(store, error);
    return database_conclude(store, well, error);
}

/* `sql` yields a name, a key and a parent. `name` is its parameter, if it has one. */
static bool visit_owners(RecordStore *store, const char *sql, const char *name, OwnerVisitor *visit,
                         void *context, Error *error)
{
    sqlite3_stmt *rows = database_prepare(store, sql, error);
    if (!rows)
        return false;
    if (name)
        sqlite3_bind_text(rows, 1, name, -1, SQLITE_STATIC);
    while (sqlite3_step(rows) == SQLITE_ROW) {
        NameOwner owner = {0};
        database_read_name(rows, 0, owner.name);
        database_read_blob(rows, 1, owner.keys.key.bytes, KEY_SIZE);
        database_read_blob(rows, 2, owner.keys.parent.bytes, KEY_SIZE);
        visit(context, &owner);
    }
    return database_finish(store, rows, error);
}

bool sqlite_owners(RecordStore *store, const char *name, OwnerVisitor *visit, void *context,
                   Error *error)
{
    /* Release 0.1.0 wrote only names and keys, and a reader cannot add the other columns. */
    if (!name && !has_columns(store))
        return visit_owners(store, "SELECT name, key, NULL FROM names", NULL, visit, context,
                            error);
    const char *sql = name
                          ? "SELECT name, key, parent FROM names"
                            " WHERE folded = fold(?1) OR (folded IS NULL AND fold(name) = fold(?1))"
                          : "SELECT name, key, parent FROM names";
    return visit_owners(store, sql, name, visit, context, error);
}

bool names_claim(RecordStore *store, const char *name, PlayerKeys player, Error *error)
{
    sqlite3_stmt *insert = database_prepare(store,
                                            "INSERT INTO names (name, folded, key, parent)"
                                            " VALUES (?1, fold(?1), ?2, nullif(?3, zeroblob(32)))"
                                            " ON CONFLICT DO UPDATE SET parent = excluded.parent"
                                            " WHERE key = excluded.key AND parent IS NULL"
                                            " AND excluded.parent IS NOT NULL",
                                            error);
    if (!insert)
        return false;
    sqlite3_bind_text(insert, 1, name, -1, SQLITE_STATIC);
    sqlite3_bind_blob(insert, 2, player.key.bytes, KEY_SIZE, SQLITE_STATIC);
    sqlite3_bind_blob(insert, 3, player.parent.bytes, KEY_SIZE, SQLITE_STATIC);
    return database_run(store, insert, error);
}

bool sqlite_free_name(RecordStore *store, const char *name, NameOwners *freed, Error *error)
{
    const bool well =
        database_execute(store, "BEGIN IMMEDIATE", error) && names_fold_new(store, error) &&
        visit_owners(store, "DELETE FROM names WHERE folded = fold(?1) RETURNING name, key, parent",
                     name, name_owners_collect, freed, error) &&
        (freed->count > 0 || error_set(error, "nobody owns the name \"%s\"", name));
    return database_conclude(store, well, error);
}
