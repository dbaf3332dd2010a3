/* Which records the built-in pilot set. Like the teams' members, that is a table beside the
 * records, of which release 0.1.0 knows nothing. */
#include "shared/store/sqlite/database.h"

static bool has_table(RecordStore *store)
{
    SqliteStore *sqlite = sqlite_of(store);
    if (!sqlite->select_pilot)
        sqlite->select_pilot =
            database_prepare(store, "SELECT 1 FROM pilot_records WHERE record = ?1", &(Error){0});
    return sqlite->select_pilot != NULL;
}

bool pilots_open(RecordStore *store, Error *error)
{
    if (has_table(store))
        return true;
    const bool well = database_execute(
        store,
        "BEGIN IMMEDIATE;"
        "CREATE TABLE IF NOT EXISTS pilot_records (record INTEGER PRIMARY KEY) STRICT;"
        "CREATE TRIGGER IF NOT EXISTS remove_pilot_record AFTER DELETE ON records"
        " BEGIN DELETE FROM pilot_records WHERE record = old.id; END;",
        error);
    return database_conclude(store, well, error);
}

void pilots_look(RecordStore *store)
{
    sqlite3_stmt *any = has_table(store)
                            ? database_prepare(store, "SELECT 1 FROM pilot_records", &(Error){0})
                            : NULL;
    sqlite_of(store)->has_pilots = any && sqlite3_step(any) != SQLITE_DONE;
    sqlite3_finalize(any);
}

bool pilots_read(RecordStore *store, Record *record, Error *error)
{
    sqlite3_stmt *select = sqlite_of(store)->select_pilot;
    if (!sqlite_of(store)->has_pilots || !record->author.bot)
        return true;
    sqlite3_bind_int64(select, 1, record->id);
    record->pilot = sqlite3_step(select) == SQLITE_ROW;
    return sqlite3_reset(select) == SQLITE_OK || database_fail(store, error);
}

/* Its row gets the record's id, which therefore stays the last one inserted. */
bool pilots_write(RecordStore *store, const Record *record, Error *error)
{
    return !record->pilot ||
           database_execute(store, "INSERT INTO pilot_records VALUES (last_insert_rowid())", error);
}
