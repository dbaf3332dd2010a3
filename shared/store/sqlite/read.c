/* The SQLite store's queries. */
#include "shared/store/sqlite/database.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { REPLAY_NAME_SIZE = 160 };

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

/* Reads a row of COLUMNS. The place is left 0. */
static Record read_record(sqlite3_stmt *row)
{
    Record record = {
        .id = sqlite3_column_int64(row, 0),
        .physics = (uint32_t)sqlite3_column_int64(row, 2),
        .author = {.bot = sqlite3_column_int(row, 3), .date = sqlite3_column_int64(row, 9)},
        .time_ms = (uint32_t)sqlite3_column_int64(row, 5),
        .hash = (uint64_t)sqlite3_column_int64(row, 8)};
    read_blob(row, 1, record.course.bytes, COURSE_HASH_SIZE);
    read_blob(row, 4, record.author.key.bytes, KEY_SIZE);
    read_name(row, 6, record.author.name);
    read_name(row, 7, record.course_name);
    return record;
}

/* A query seeks from board to board in the index, so it costs only the rows that it gives. */
typedef struct {
    RecordQuery query;
    RecordVisitor *visit;
    void *context;
    sqlite3_stmt *next_course, *next_physics, *board;
    bool failed;
} Walk;

/* At the end, it makes the statement ready for new parameters. */
static bool next_row(Walk *walk, sqlite3_stmt *select)
{
    if (walk->failed)
        return false;
    const int status = sqlite3_step(select);
    if (status == SQLITE_DONE)
        sqlite3_reset(select);
    else if (status != SQLITE_ROW)
        walk->failed = true;
    return status == SQLITE_ROW;
}

static void visit_boards(Walk *walk, CourseHash course, int64_t physics)
{
    sqlite3_bind_blob(walk->board, 1, course.bytes, COURSE_HASH_SIZE, SQLITE_TRANSIENT);
    sqlite3_bind_int64(walk->board, 2, physics);
    sqlite3_bind_int64(walk->board, 4, walk->query.top > 0 ? (int64_t)walk->query.top : -1);
    for (int bot = 0; bot <= 1 && !walk->failed; bot++) {
        sqlite3_bind_int(walk->board, 3, bot);
        Record above = {0};
        for (uint32_t line = 1; next_row(walk, walk->board); line++) {
            Record record = read_record(walk->board);
            record.place = line > 1 && record.time_ms == above.time_ms ? above.place : line;
            walk->visit(walk->context, &record);
            above = record;
        }
    }
}

static void visit_course(Walk *walk, CourseHash course)
{
    if (!walk->query.any_physics) {
        for (Ruleset ruleset = RULESET_1; ruleset <= RULESET_LATEST; ruleset++)
            visit_boards(walk, course, ruleset);
        return;
    }
    sqlite3_bind_blob(walk->next_physics, 1, course.bytes, COURSE_HASH_SIZE, SQLITE_TRANSIENT);
    sqlite3_bind_int64(walk->next_physics, 2, INT64_MAX);
    while (next_row(walk, walk->next_physics)) {
        const int64_t physics = sqlite3_column_int64(walk->next_physics, 0);
        sqlite3_reset(walk->next_physics);
        sqlite3_bind_int64(walk->next_physics, 2, physics);
        visit_boards(walk, course, physics);
    }
}

static void visit_courses(Walk *walk)
{
    sqlite3_bind_zeroblob(walk->next_course, 1, 0);
    while (next_row(walk, walk->next_course)) {
        CourseHash course = {0};
        read_blob(walk->next_course, 0, course.bytes, COURSE_HASH_SIZE);
        sqlite3_value *after = sqlite3_value_dup(sqlite3_column_value(walk->next_course, 0));
        sqlite3_reset(walk->next_course);
        sqlite3_bind_value(walk->next_course, 1, after);
        sqlite3_value_free(after);
        visit_course(walk, course);
    }
}

bool sqlite_records(RecordStore *store, RecordQuery query, RecordVisitor *visit, void *context,
                    Error *error)
{
    /* One transaction, so that all boards are of the same moment. */
    if (!database_execute(store, "SAVEPOINT walk", error))
        return false;
    Walk walk = {.query = query, .visit = visit, .context = context};
    walk.next_course = database_prepare(
        store, "SELECT course FROM records WHERE course > ?1 ORDER BY course LIMIT 1", error);
    walk.next_physics = database_prepare(store,
                                         "SELECT physics FROM records WHERE course = ?1"
                                         " AND physics < ?2 ORDER BY physics DESC LIMIT 1",
                                         error);
    walk.board = database_prepare(store,
                                  "SELECT " COLUMNS " FROM records WHERE course = ?1"
                                  " AND physics = ?2 AND bot = ?3 ORDER BY time_ms, id LIMIT ?4",
                                  error);
    walk.failed = !walk.next_course || !walk.next_physics || !walk.board;
    if (!walk.failed && query.course)
        visit_course(&walk, *query.course);
    else if (!walk.failed)
        visit_courses(&walk);
    database_finish(store, walk.next_course, error);
    database_finish(store, walk.next_physics, error);
    database_finish(store, walk.board, error);
    Error unused;
    return database_execute(store, "RELEASE walk", walk.failed ? &unused : error) && !walk.failed;
}

bool sqlite_find(RecordStore *store, int64_t id, Record *record, Error *error)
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
    record->place = (uint32_t)sqlite3_column_int64(select, 10);
    return database_finish(store, select, error) &&
           (found || error_set_code(error, ERROR_NOT_FOUND, "there is no record %" PRId64, id));
}

bool sqlite_store_replay_path(const RecordStore *store, const Record *record, char out[PATH_SIZE],
                              Error *error)
{
    char course[COURSE_HASH_TEXT_SIZE];
    char key[KEY_TEXT_SIZE];
    char name[REPLAY_NAME_SIZE];
    snprintf(name, sizeof name, "%s-%u-%s-%s-%u" REPLAY_SUFFIX,
             course_hash_text(course, record->course), record->physics,
             record->author.bot ? "bot" : "person", key_text(key, record->author.key),
             record->time_ms);
    return fs_join(out, sqlite_of(store)->replays, name, error);
}

bool sqlite_replay(RecordStore *store, const Record *record, size_t limit, Bytes *replay,
                   Error *error)
{
    char path[PATH_SIZE];
    return sqlite_store_replay_path(store, record, path, error) &&
           fs_read(path, limit, replay, error);
}
