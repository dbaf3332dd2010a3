/* The stored results. Release 0.1.0 knows nothing of their tables or their folder, and leaves both
 * alone. As with a record, the replay is written before the row, under the write lock. */
#include "shared/store/sqlite/database.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

bool results_open(RecordStore *store, Error *error)
{
    bool exist = false;
    if (!database_has_table(store, "results", &exist, error))
        return false;
    if (exist)
        return true;
    /* Another server may be starting too. */
    const bool well = database_execute(store,
                                       "BEGIN IMMEDIATE; CREATE TABLE IF NOT EXISTS results ("
                                       " id INTEGER PRIMARY KEY AUTOINCREMENT,"
                                       " room TEXT NOT NULL,"
                                       " course BLOB NOT NULL CHECK (length(course) = 16),"
                                       " course_name TEXT NOT NULL,"
                                       " ending TEXT NOT NULL,"
                                       " time_ms INTEGER NOT NULL,"
                                       " ticks INTEGER NOT NULL,"
                                       " stage INTEGER NOT NULL,"
                                       " hash INTEGER NOT NULL,"
                                       " started INTEGER NOT NULL,"
                                       " date INTEGER NOT NULL,"
                                       " cup INTEGER, heat INTEGER, place INTEGER, points INTEGER,"
                                       " replay BLOB CHECK (length(replay) = 16)"
                                       ") STRICT;"
                                       "CREATE INDEX IF NOT EXISTS result_replays"
                                       " ON results (replay);"
                                       "CREATE TABLE IF NOT EXISTS result_players ("
                                       " result INTEGER NOT NULL,"
                                       " seat INTEGER NOT NULL CHECK (seat BETWEEN 0 AND 3),"
                                       " name TEXT NOT NULL,"
                                       " key BLOB NOT NULL CHECK (length(key) = 32),"
                                       " driver TEXT NOT NULL,"
                                       " PRIMARY KEY (result, seat)"
                                       ") STRICT, WITHOUT ROWID;",
                                       error);
    return database_conclude(store, well, error);
}

bool sqlite_store_result_path(const RecordStore *store, ReplayDigest replay, char out[PATH_SIZE],
                              Error *error)
{
    char digest[2 * sizeof replay.bytes + 1];
    char name[sizeof digest + sizeof REPLAY_SUFFIX];
    sodium_bin2hex(digest, sizeof digest, replay.bytes, sizeof replay.bytes);
    snprintf(name, sizeof name, "%s" REPLAY_SUFFIX, digest);
    return fs_join(out, sqlite_of(store)->results, name, error);
}

bool sqlite_result_replay(RecordStore *store, const StoredResult *result, size_t limit,
                          Bytes *replay, Error *error)
{
    char path[PATH_SIZE];
    return sqlite_store_result_path(store, result->replay, path, error) &&
           fs_read(path, limit, replay, error);
}

static bool insert_row(RecordStore *store, const StoredResult *result, Error *error)
{
    sqlite3_stmt *insert = database_prepare(
        store,
        "INSERT INTO results (room, course, course_name, ending, time_ms, ticks, stage, hash,"
        " started, date, cup, heat, place, points, replay) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
        " nullif(?, 0), nullif(?, 0), nullif(?, 0), nullif(?, 0), ?)",
        error);
    if (!insert)
        return false;
    sqlite3_bind_text(insert, 1, result->room, -1, SQLITE_STATIC);
    sqlite3_bind_blob(insert, 2, result->course.bytes, COURSE_HASH_SIZE, SQLITE_STATIC);
    sqlite3_bind_text(insert, 3, result->course_name, -1, SQLITE_STATIC);
    sqlite3_bind_text(insert, 4, ending_names[result->ending], -1, SQLITE_STATIC);
    sqlite3_bind_int64(insert, 5, result->time_ms);
    sqlite3_bind_int64(insert, 6, result->ticks);
    sqlite3_bind_int64(insert, 7, result->stage);
    sqlite3_bind_int64(insert, 8, (int64_t)result->hash);
    sqlite3_bind_int64(insert, 9, result->started);
    sqlite3_bind_int64(insert, 10, result->date);
    sqlite3_bind_int64(insert, 11, result->cup);
    sqlite3_bind_int64(insert, 12, result->heat);
    sqlite3_bind_int64(insert, 13, result->place);
    sqlite3_bind_int64(insert, 14, result->points);
    if (result->has_replay)
        sqlite3_bind_blob(insert, 15, result->replay.bytes, sizeof result->replay, SQLITE_STATIC);
    sqlite3_step(insert);
    return database_finish(store, insert, error);
}

static bool insert_player(RecordStore *store, int64_t id, int seat, const ResultPlayer *player,
                          Error *error)
{
    sqlite3_stmt *insert = database_prepare(
        store,
        "INSERT INTO result_players (result, seat, name, key, driver) VALUES (?, ?, ?, ?, ?)",
        error);
    if (!insert)
        return false;
    sqlite3_bind_int64(insert, 1, id);
    sqlite3_bind_int(insert, 2, seat);
    sqlite3_bind_text(insert, 3, player->name, -1, SQLITE_STATIC);
    sqlite3_bind_blob(insert, 4, player->key.bytes, KEY_SIZE, SQLITE_STATIC);
    sqlite3_bind_text(insert, 5, driver_names[player->driver], -1, SQLITE_STATIC);
    sqlite3_step(insert);
    return database_finish(store, insert, error);
}

static bool add(RecordStore *store, const NewResult *added, Error *error)
{
    const StoredResult *result = &added->result;
    char path[PATH_SIZE];
    if (result->has_replay &&
        !(sqlite_store_result_path(store, result->replay, path, error) &&
          fs_write(path, added->replay.data, added->replay.size, WRITE_DURABLY, error)))
        return false;
    bool well = insert_row(store, result, error);
    const int64_t id = sqlite3_last_insert_rowid(sqlite_of(store)->database);
    for (int seat = 0; well && seat < result->player_count; seat++)
        well = insert_player(store, id, seat, &result->players[seat], error);
    return well;
}

bool sqlite_add_results(RecordStore *store, NewResult *const *results, size_t count, Error *error)
{
    bool well = database_execute(store, "BEGIN IMMEDIATE", error) &&
                fs_make_folder(sqlite_of(store)->results, error);
    for (size_t i = 0; well && i < count; i++)
        well = add(store, results[i], error);
    return database_conclude(store, well, error);
}

/* The index of the column's text among `words`, or `unknown` for a later Hawser's word. */
static int read_word(sqlite3_stmt *row, int column, const char *const *words, int count,
                     int unknown)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    for (int i = 0; text && i < count; i++)
        if (strcmp(text, words[i]) == 0)
            return i;
    return unknown;
}

static StoredResult read_result(sqlite3_stmt *row)
{
    StoredResult result = {
        .id = sqlite3_column_int64(row, 0),
        .ending = (Ending)read_word(row, 4, ending_names, ENDING_COUNT, ENDING_ROOM_MOVED_ON),
        .time_ms = (uint32_t)sqlite3_column_int64(row, 5),
        .ticks = (uint32_t)sqlite3_column_int64(row, 6),
        .stage = (uint32_t)sqlite3_column_int64(row, 7),
        .hash = (uint64_t)sqlite3_column_int64(row, 8),
        .started = sqlite3_column_int64(row, 9),
        .date = sqlite3_column_int64(row, 10),
        .cup = sqlite3_column_int64(row, 11),
        .heat = (uint32_t)sqlite3_column_int64(row, 12),
        .place = (uint32_t)sqlite3_column_int64(row, 13),
        .points = (uint32_t)sqlite3_column_int64(row, 14),
        .has_replay = sqlite3_column_type(row, 15) != SQLITE_NULL};
    database_read_name(row, 1, result.room);
    database_read_blob(row, 2, result.course.bytes, COURSE_HASH_SIZE);
    database_read_name(row, 3, result.course_name);
    database_read_blob(row, 15, result.replay.bytes, sizeof result.replay);
    return result;
}

static void read_player(sqlite3_stmt *row, ResultPlayer *player)
{
    database_read_name(row, 16, player->name);
    database_read_blob(row, 17, player->key.bytes, KEY_SIZE);
    player->driver = (Driver)read_word(row, 18, driver_names, DRIVER_COUNT, DRIVER_BOT);
}

bool sqlite_results(RecordStore *store, ResultQuery query, ResultVisitor *visit, void *context,
                    Error *error)
{
    bool exist = false;
    if (!database_has_table(store, "results", &exist, error))
        return false;
    if (!exist)
        return true;
    sqlite3_stmt *rows = database_prepare(
        store,
        "SELECT id, room, course, course_name, ending, time_ms, ticks, stage, hash, started, date,"
        " cup, heat, place, points, replay, name, key, driver"
        " FROM results JOIN result_players ON result = id"
        " WHERE ?1 IS NULL OR room = ?1 ORDER BY id, seat",
        error);
    if (!rows)
        return false;
    sqlite3_bind_text(rows, 1, query.room, -1, SQLITE_STATIC);
    int status = sqlite3_step(rows);
    while (status == SQLITE_ROW) {
        StoredResult result = read_result(rows);
        for (; status == SQLITE_ROW && sqlite3_column_int64(rows, 0) == result.id;
             status = sqlite3_step(rows))
            if (result.player_count < SEATS_MAX)
                read_player(rows, &result.players[result.player_count++]);
        if (status == SQLITE_ROW || status == SQLITE_DONE)
            visit(context, &result);
    }
    return database_finish(store, rows, error);
}
