/* The members of teams. A team's record is an ordinary row under the team's key, so release 0.1.0
 * can still open the database and write to it: it only knows nothing of this table. */
#include "shared/store/sqlite/database.h"

bool members_exist(RecordStore *store)
{
    SqliteStore *sqlite = sqlite_of(store);
    if (!sqlite->select_members)
        sqlite->select_members = database_prepare(
            store, "SELECT name, key, bot FROM team_members WHERE record = ?1 ORDER BY seat",
            &(Error){0});
    return sqlite->select_members != NULL;
}

bool members_open(RecordStore *store, Error *error)
{
    if (members_exist(store))
        return true;
    /* Another server may be starting too. The trigger also follows what release 0.1.0 removes. */
    const bool well =
        database_execute(store,
                         "BEGIN IMMEDIATE; CREATE TABLE IF NOT EXISTS team_members ("
                         " record INTEGER NOT NULL,"
                         " seat INTEGER NOT NULL CHECK (seat BETWEEN 0 AND 3),"
                         " name TEXT NOT NULL,"
                         " key BLOB NOT NULL CHECK (length(key) = 32),"
                         " bot INTEGER NOT NULL CHECK (bot IN (0, 1)),"
                         " PRIMARY KEY (record, seat)"
                         ") STRICT, WITHOUT ROWID;"
                         "CREATE TRIGGER IF NOT EXISTS remove_team_members AFTER DELETE ON records"
                         " BEGIN DELETE FROM team_members WHERE record = old.id; END;",
                         error);
    return database_conclude(store, well, error);
}

bool members_read(RecordStore *store, Record *record, Error *error)
{
    sqlite3_stmt *select = sqlite_of(store)->select_members;
    if (!select)
        return true;
    sqlite3_bind_int64(select, 1, record->id);
    while (record->member_count < SEATS_MAX && sqlite3_step(select) == SQLITE_ROW) {
        Author *member = &record->members[record->member_count++];
        *member = (Author){.bot = sqlite3_column_int(select, 2), .date = record->author.date};
        database_read_name(select, 0, member->name);
        database_read_blob(select, 1, member->key.bytes, KEY_SIZE);
    }
    return sqlite3_reset(select) == SQLITE_OK || database_fail(store, error);
}

bool members_write(RecordStore *store, const Record *record, Error *error)
{
    const int64_t id = sqlite3_last_insert_rowid(sqlite_of(store)->database);
    for (int seat = 0; seat < record->member_count; seat++) {
        const Author *member = &record->members[seat];
        sqlite3_stmt *insert = database_prepare(
            store,
            "INSERT INTO team_members (record, seat, name, key, bot) VALUES (?1, ?2, ?3, ?4, ?5)",
            error);
        if (!insert)
            return false;
        sqlite3_bind_int64(insert, 1, id);
        sqlite3_bind_int(insert, 2, seat);
        sqlite3_bind_text(insert, 3, member->name, -1, SQLITE_STATIC);
        sqlite3_bind_blob(insert, 4, member->key.bytes, KEY_SIZE, SQLITE_STATIC);
        sqlite3_bind_int(insert, 5, member->bot);
        if (!database_run(store, insert, error))
            return false;
    }
    return true;
}
