/* The stored results. Release 0.1.0 knows nothing of their tables or their folder, and leaves both
 * alone. As with a record, the replay is written before the row, under the write lock. */
#include "shared/store/sqlite/database.h"

#include <string.h>

enum { PRUNED_AT_ONCE = 256 };

bool results_open(RecordStore *store, Error *error)
{
    bool exist = false;
    if (!database_has_table(store, "results", &exist, error))
        return false;
    if (exist)
        return true;
    /* Another server may be starting too. */
    const bool well =
        database_execute(store,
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
                         " replay BLOB CHECK (length(replay) = 16),"
                         " private INTEGER NOT NULL,"
                         " entrants INTEGER, cup_size INTEGER,"
                         " cup_place INTEGER, cup_points INTEGER,"
                         " leads_heat INTEGER NOT NULL, leads_cup INTEGER NOT NULL"
                         ") STRICT;"
                         "CREATE INDEX IF NOT EXISTS result_replays ON results (replay);"
                         "CREATE INDEX IF NOT EXISTS result_cups ON results (cup);"
                         "CREATE INDEX IF NOT EXISTS heat_leaders ON results (id) WHERE leads_heat;"
                         "CREATE INDEX IF NOT EXISTS cup_leaders ON results (id) WHERE leads_cup;"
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
    char name[DIGEST_NAME_SIZE];
    return fs_join(out, sqlite_of(store)->results, replay_digest_name(name, replay), error);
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
        " started, date, cup, heat, place, points, replay, private, entrants, cup_size, cup_place,"
        " cup_points, leads_heat, leads_cup) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
        " nullif(?, 0), nullif(?, 0), nullif(?, 0), nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?)",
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
    sqlite3_bind_int(insert, 16, result->is_private);
    sqlite3_bind_int64(insert, 17, result->entrants);
    sqlite3_bind_int64(insert, 18, result->cup_size);
    sqlite3_bind_int64(insert, 19, result->cup_place);
    sqlite3_bind_int64(insert, 20, result->cup_points);
    sqlite3_bind_int(insert, 21, result->leads_heat);
    sqlite3_bind_int(insert, 22, result->leads_cup);
    return database_run(store, insert, error);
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
    return database_run(store, insert, error);
}

static bool delete_result(RecordStore *store, int64_t id, Error *error)
{
    static const char *const deletions[] = {"DELETE FROM result_players WHERE result = ?1",
                                            "DELETE FROM results WHERE id = ?1"};
    for (size_t i = 0; i < COUNT_OF(deletions); i++) {
        sqlite3_stmt *deletion = database_prepare(store, deletions[i], error);
        if (!deletion)
            return false;
        sqlite3_bind_int64(deletion, 1, id);
        if (!database_run(store, deletion, error))
            return false;
    }
    return true;
}

static void note_id(void *context, const StoredResult *result)
{
    *(int64_t *)context = result->id;
}

/* The id of a result that the query finds, or else 0. */
static bool find_id(RecordStore *store, ResultQuery query, int64_t *id, Error *error)
{
    *id = 0;
    return sqlite_results(store, query, note_id, id, error);
}

static bool delete_same_run(RecordStore *store, const StoredResult *result, Error *error)
{
    if (result->cup == 0 || !result->has_replay)
        return true;
    const ResultQuery same = {.cup = result->cup, .heat = result->heat, .replay = &result->replay};
    int64_t id;
    return find_id(store, same, &id, error) && (id == 0 || delete_result(store, id, error));
}

static bool add(RecordStore *store, const NewResult *added, Error *error)
{
    const StoredResult *result = &added->result;
    char path[PATH_SIZE];
    if (result->has_replay &&
        !(sqlite_store_result_path(store, result->replay, path, error) &&
          fs_write(path, added->replay.data, added->replay.size, WRITE_DURABLY, error)))
        return false;
    bool well = delete_same_run(store, result, error) && insert_row(store, result, error);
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

static StoredResult read_result(sqlite3_stmt *row)
{
    StoredResult result = {.id = sqlite3_column_int64(row, 0),
                           .ending = ending_of_name((const char *)sqlite3_column_text(row, 4)),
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
                           .has_replay = sqlite3_column_type(row, 15) != SQLITE_NULL,
                           .is_private = sqlite3_column_int(row, 19) != 0,
                           .entrants = (uint32_t)sqlite3_column_int64(row, 20),
                           .cup_size = (uint32_t)sqlite3_column_int64(row, 21),
                           .cup_place = (uint32_t)sqlite3_column_int64(row, 22),
                           .cup_points = (uint32_t)sqlite3_column_int64(row, 23),
                           .leads_heat = sqlite3_column_int(row, 24) != 0,
                           .leads_cup = sqlite3_column_int(row, 25) != 0};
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
    player->driver = driver_of_name((const char *)sqlite3_column_text(row, 18));
}

/* The statement names only the conditions in use, so that SQLite can choose an index for them. */
static sqlite3_stmt *select_results(RecordStore *store, const ResultQuery *query, Error *error)
{
    const char *order = query->newest_first ? "DESC" : "ASC";
    char sql[768];
    text_format(sql, sizeof sql,
                "SELECT id, room, course, course_name, ending, time_ms, ticks, stage, hash,"
                " started, date, cup, heat, place, points, replay, name, key, driver, private,"
                " entrants, cup_size, cup_place, cup_points, leads_heat, leads_cup"
                " FROM results JOIN result_players ON result = id WHERE id IN"
                " (SELECT id FROM results WHERE TRUE%s%s%s%s%s%s%s"
                " ORDER BY id %s LIMIT ?5 OFFSET ?6) ORDER BY id %s, seat",
                query->room ? " AND room = ?1" : "", query->cup ? " AND cup = ?2" : "",
                query->heat ? " AND heat = ?3" : "", query->replay ? " AND replay = ?4" : "",
                query->leads_heat ? " AND leads_heat" : "",
                query->leads_cup ? " AND leads_cup" : "",
                query->is_public ? " AND NOT private" : "", order, order);
    sqlite3_stmt *rows = database_prepare(store, sql, error);
    if (!rows)
        return NULL;
    sqlite3_bind_text(rows, 1, query->room, -1, SQLITE_STATIC);
    sqlite3_bind_int64(rows, 2, query->cup);
    sqlite3_bind_int64(rows, 3, query->heat);
    sqlite3_bind_blob(rows, 4, query->replay, sizeof *query->replay, SQLITE_STATIC);
    sqlite3_bind_int64(rows, 5, query->limit > 0 ? (int64_t)query->limit : -1);
    sqlite3_bind_int64(rows, 6, query->offset);
    return rows;
}

bool sqlite_results(RecordStore *store, ResultQuery query, ResultVisitor *visit, void *context,
                    Error *error)
{
    bool exist = false;
    if (!database_has_table(store, "results", &exist, error))
        return false;
    if (!exist)
        return true;
    sqlite3_stmt *rows = select_results(store, &query, error);
    if (!rows)
        return false;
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

typedef struct {
    int64_t id;
    bool owns_file; /* no result that stays has its replay */
    ReplayDigest replay;
} Pruned;

/* Finds the next few after the id `after`. */
static bool find_old(RecordStore *store, const char *room, int64_t before, int64_t after,
                     Pruned found[PRUNED_AT_ONCE], size_t *count, Error *error)
{
    sqlite3_stmt *rows = database_prepare(
        store,
        "SELECT id, replay FROM results AS old WHERE id > ?3 AND date < ?2"
        " AND (?1 IS NULL OR room = ?1)"
        " AND NOT EXISTS (SELECT 1 FROM results WHERE cup = old.cup AND date >= ?2) ORDER BY id",
        error);
    if (!rows)
        return false;
    sqlite3_bind_text(rows, 1, room, -1, SQLITE_STATIC);
    sqlite3_bind_int64(rows, 2, before);
    sqlite3_bind_int64(rows, 3, after);
    for (*count = 0; *count < PRUNED_AT_ONCE && sqlite3_step(rows) == SQLITE_ROW; ++*count) {
        Pruned *pruned = &found[*count];
        *pruned = (Pruned){.id = sqlite3_column_int64(rows, 0),
                           .owns_file = sqlite3_column_type(rows, 1) != SQLITE_NULL};
        database_read_blob(rows, 1, pruned->replay.bytes, sizeof pruned->replay);
    }
    return database_finish(store, rows, error);
}

/* The files go after the rows, so that a crash leaves only what the sweep clears away. */
static bool delete_old(RecordStore *store, Pruned *found, size_t count, Error *error)
{
    bool well = database_execute(store, "BEGIN IMMEDIATE", error);
    for (size_t i = 0; well && i < count; i++) {
        int64_t other = 0;
        well = delete_result(store, found[i].id, error) &&
               find_id(store, (ResultQuery){.replay = &found[i].replay}, &other, error);
        found[i].owns_file &= other == 0;
    }
    well = database_conclude(store, well, error);
    char path[PATH_SIZE];
    for (size_t i = 0; well && i < count; i++)
        if (found[i].owns_file && sqlite_store_result_path(store, found[i].replay, path, error))
            fs_remove(path);
    return well;
}

/* It holds the write lock only for a few at a time, so a running server goes on saving. */
bool sqlite_prune_results(RecordStore *store, const char *room, int64_t before, size_t *removed,
                          Error *error)
{
    Pruned found[PRUNED_AT_ONCE];
    size_t count = 0;
    for (int64_t after = 0;; after = found[count - 1].id) {
        if (!find_old(store, room, before, after, found, &count, error))
            return false;
        if (count == 0)
            return true;
        if (!delete_old(store, found, count, error))
            return false;
        *removed += count;
    }
}
