#include "shared/store/database.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define COLUMNS "id, course, physics, bot, key, time_ms, name, course_name, hash, date"

static void read_blob(sqlite3_stmt *row, int column, uint8_t *out, size_t size)
{
    const void *blob = sqlite3_column_blob(row, column);
    if (blob && (size_t)sqlite3_column_bytes(row, column) == size)
        memcpy(out, blob, size);
}

static void read_name(sqlite3_stmt *row, int column, char out[NAME_SIZE])
{
    const unsigned char *text = sqlite3_column_text(row, column);
    text_copy(out, NAME_SIZE, text ? (const char *)text : "");
}

/* From COLUMNS and a place. */
static Record read_record(sqlite3_stmt *row)
{
    Record record = {
        .id = sqlite3_column_int64(row, 0),
        .physics = (uint32_t)sqlite3_column_int64(row, 2),
        .author = {.bot = sqlite3_column_int(row, 3), .date = sqlite3_column_int64(row, 9)},
        .time_ms = (uint32_t)sqlite3_column_int64(row, 5),
        .hash = (uint64_t)sqlite3_column_int64(row, 8),
        .place = (uint32_t)sqlite3_column_int64(row, 10)};
    read_blob(row, 1, record.course.bytes, COURSE_HASH_SIZE);
    read_blob(row, 4, record.author.key.bytes, KEY_SIZE);
    read_name(row, 6, record.author.name);
    read_name(row, 7, record.course_name);
    return record;
}

bool store_records(Store *store, RecordQuery query, RecordVisitor *visit, void *context,
                   Error *error)
{
    /* A range of hashes, so that one statement can use the index for one course or for all. */
    sqlite3_stmt *select =
        database_prepare(store,
                         "SELECT * FROM (SELECT " COLUMNS ", rank() OVER (board ORDER BY time_ms),"
                         "  row_number() OVER (board ORDER BY time_ms, id) AS line FROM records"
                         "  WHERE course BETWEEN ?1 AND ?2 AND (?3 OR physics = ?4)"
                         "  WINDOW board AS (PARTITION BY course, physics, bot))"
                         " WHERE ?5 = 0 OR line <= ?5 ORDER BY course, physics DESC, bot, line",
                         error);
    if (!select)
        return false;
    CourseHash first = {0};
    CourseHash last;
    memset(&last, 0xff, sizeof last);
    if (query.course)
        first = last = *query.course;
    sqlite3_bind_blob(select, 1, first.bytes, COURSE_HASH_SIZE, SQLITE_STATIC);
    sqlite3_bind_blob(select, 2, last.bytes, COURSE_HASH_SIZE, SQLITE_STATIC);
    sqlite3_bind_int(select, 3, query.any_physics);
    sqlite3_bind_int(select, 4, PHYSICS_VERSION);
    sqlite3_bind_int64(select, 5, query.top);
    while (sqlite3_step(select) == SQLITE_ROW) {
        const Record record = read_record(select);
        visit(context, &record);
    }
    return database_finish(store, select, error);
}

bool store_find(Store *store, int64_t id, Record *record, Error *error)
{
    sqlite3_stmt *select = database_prepare(
        store,
        "SELECT " COLUMNS ", (SELECT count(*) + 1 FROM records WHERE course = it.course"
        " AND physics = it.physics AND bot = it.bot AND time_ms < it.time_ms)"
        " FROM records AS it WHERE id = ?1",
        error);
    if (!select)
        return false;
    sqlite3_bind_int64(select, 1, id);
    const bool found = sqlite3_step(select) == SQLITE_ROW;
    *record = found ? read_record(select) : (Record){0};
    return database_finish(store, select, error) &&
           (found || error_set(error, "there is no record %" PRId64, id));
}

bool store_names(Store *store, NameVisitor *visit, void *context, Error *error)
{
    sqlite3_stmt *select = database_prepare(store, "SELECT name, key FROM names", error);
    if (!select)
        return false;
    while (sqlite3_step(select) == SQLITE_ROW) {
        char name[NAME_SIZE];
        PublicKey owner = {0};
        read_name(select, 0, name);
        read_blob(select, 1, owner.bytes, KEY_SIZE);
        visit(context, name, owner);
    }
    return database_finish(store, select, error);
}

bool store_replay_path(const Store *store, const Record *record, char out[PATH_SIZE], Error *error)
{
    char course[COURSE_HASH_TEXT_SIZE];
    char key[KEY_TEXT_SIZE];
    char name[REPLAY_NAME_SIZE];
    snprintf(name, sizeof name, "%s-%u-%s-%s-%u" REPLAY_SUFFIX,
             course_hash_text(course, record->course), record->physics,
             record->author.bot ? "bot" : "person", key_text(key, record->author.key),
             record->time_ms);
    return disk_join(out, store->replays, name, error);
}
