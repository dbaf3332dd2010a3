/* The SQLite store's queries. */
#include "shared/store/sqlite/database.h"

#include <inttypes.h>
#include <stdio.h>

enum { REPLAY_NAME_SIZE = 160 };

#define COLUMNS "id, course, physics, bot, key, time_ms, name, course_name, hash, date"

/* Reads a row of COLUMNS. The place is left 0. */
static Record read_record(sqlite3_stmt *row)
{
    Record record = {
        .id = sqlite3_column_int64(row, 0),
        .physics = (uint32_t)sqlite3_column_int64(row, 2),
        .author = {.bot = sqlite3_column_int(row, 3), .date = sqlite3_column_int64(row, 9)},
        .time_ms = (uint32_t)sqlite3_column_int64(row, 5),
        .hash = (uint64_t)sqlite3_column_int64(row, 8)};
    database_read_blob(row, 1, record.course.bytes, COURSE_HASH_SIZE);
    database_read_blob(row, 4, record.author.key.bytes, KEY_SIZE);
    database_read_name(row, 6, record.author.name);
    database_read_name(row, 7, record.course_name);
    return record;
}

/* Call it before reading records. Returns whether there is a table of members. */
static bool find_side_tables(RecordStore *store)
{
    pilots_look(store);
    return members_exist(store);
}

/* Fills in what those tables hold of a record that was just read. */
static bool read_beside(RecordStore *store, Record *record, Error *error)
{
    return members_read(store, record, error) && pilots_read(store, record, error);
}

/* A query seeks from board to board in the index, so it costs only the rows that it gives. */
typedef struct {
    RecordStore *store;
    Error *error;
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
            walk->failed = !read_beside(walk->store, &record, walk->error);
            if (!walk->failed)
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
        database_read_blob(walk->next_course, 0, course.bytes, COURSE_HASH_SIZE);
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
    find_side_tables(store);
    Walk walk = {
        .store = store, .error = error, .query = query, .visit = visit, .context = context};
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

static void name_contains_in_sql(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    const char *name = (const char *)sqlite3_value_text(arguments[0]);
    sqlite3_result_int(call, name && name_contains(name, sqlite3_user_data(call)));
}

/* Both take the course, the latest ruleset, whether to give people and bots, a limit and an offset.
 * A course's hash fixes its ruleset, so a page merges two ranges of the index. */
#define BOARD(bot, wanted)                                                            \
    "SELECT id, time_ms FROM records WHERE course = ?1 AND bot = " bot " AND " wanted \
    " AND physics = (SELECT min(physics) FROM records WHERE course = ?1 AND physics <= ?2)"
static const char page_sql[] =
    "SELECT " COLUMNS
    " FROM records WHERE id IN (SELECT id FROM (" BOARD("0", "?3") " UNION ALL " BOARD(
        "1", "?4") " ORDER BY time_ms, id LIMIT ?5 OFFSET ?6)) ORDER BY time_ms, id";
/* The index has no names, and reading the table in its own order is the quickest way to them. */
#define SEARCH(matches)                                                               \
    "SELECT " COLUMNS " FROM records WHERE id IN (SELECT id FROM records NOT INDEXED" \
    " WHERE (?1 IS NULL OR course = ?1) AND physics <= ?2 AND iif(bot, ?4, ?3)"       \
    " AND (" matches ") ORDER BY course, time_ms, id LIMIT ?5 OFFSET ?6)"             \
    " ORDER BY course, time_ms, id"
static const char search_sql[] = SEARCH("name_contains(name)");
static const char search_with_members_sql[] = SEARCH(
    "name_contains(name) OR id IN (SELECT record FROM team_members WHERE name_contains(name))");

/* It counts on from `above`, an earlier match, if that is on the same board. So a page's places
 * cost one pass over the board between them. 0 on failure. */
static uint32_t place_of(sqlite3_stmt *count, const Record *record, const Record *above)
{
    const bool follows = above->place != 0 && above->physics == record->physics &&
                         course_hash_equal(above->course, record->course);
    sqlite3_reset(count);
    sqlite3_bind_blob(count, 1, record->course.bytes, COURSE_HASH_SIZE, SQLITE_TRANSIENT);
    sqlite3_bind_int64(count, 2, record->physics);
    sqlite3_bind_int(count, 3, record->author.bot);
    sqlite3_bind_int64(count, 4, follows ? above->time_ms : 0);
    sqlite3_bind_int64(count, 5, record->time_ms);
    if (sqlite3_step(count) != SQLITE_ROW)
        return 0;
    return (follows ? above->place : 1) + (uint32_t)sqlite3_column_int64(count, 0);
}

bool sqlite_search(RecordStore *store, RecordSearch search, RecordVisitor *visit, void *context,
                   Error *error)
{
    FoldedName part;
    if (search.name) {
        part = *search.name;
        sqlite3_create_function(sqlite_of(store)->database, "name_contains", 1, SQLITE_UTF8, &part,
                                name_contains_in_sql, NULL, NULL);
    }
    const char *by_name = find_side_tables(store) ? search_with_members_sql : search_sql;
    sqlite3_stmt *rows = database_prepare(store, search.name ? by_name : page_sql, error);
    if (!rows)
        return false;
    if (search.course)
        sqlite3_bind_blob(rows, 1, search.course->bytes, COURSE_HASH_SIZE, SQLITE_STATIC);
    sqlite3_bind_int(rows, 2, RULESET_LATEST);
    sqlite3_bind_int(rows, 3, search.people);
    sqlite3_bind_int(rows, 4, search.bots);
    sqlite3_bind_int64(rows, 5, search.limit);
    sqlite3_bind_int64(rows, 6, search.offset);
    sqlite3_stmt *count =
        database_prepare(store,
                         "SELECT count(*) FROM records WHERE course = ?1 AND physics = ?2"
                         " AND bot = ?3 AND time_ms >= ?4 AND time_ms < ?5",
                         error);
    Record above[2] = {0}; /* the latest person's and bot's */
    bool well = count != NULL;
    while (well && sqlite3_step(rows) == SQLITE_ROW) {
        Record record = read_record(rows);
        record.place = place_of(count, &record, &above[record.author.bot]);
        well = record.place != 0 && read_beside(store, &record, error);
        if (!well)
            break;
        above[record.author.bot] = record;
        visit(context, &record);
    }
    const bool counted = count && database_finish(store, count, error);
    return database_finish(store, rows, error) && counted && well;
}

#define COUNT(bot)                                                                               \
    "(SELECT count(*) FROM records WHERE course = each_course AND physics = leader.physics AND " \
    "bot = " bot ")"

static bool count_courses(RecordStore *store, Error *error)
{
    SqliteStore *sqlite = sqlite_of(store);
    /* Seeking from course to course, and counting ranges, is six times as quick as GROUP BY. */
    sqlite3_stmt *rows = database_prepare(
        store,
        "WITH RECURSIVE courses(each_course) AS (SELECT min(course) FROM records UNION ALL"
        " SELECT (SELECT min(course) FROM records WHERE course > each_course) FROM courses"
        " WHERE each_course NOT NULL)"
        " SELECT course, " COUNT("0") ", " COUNT(
            "1") ", id, course_name"
                 " FROM courses CROSS JOIN records AS leader ON id = (SELECT id FROM records"
                 " WHERE course = each_course AND physics <= ?1 ORDER BY physics, bot, time_ms, id "
                 "LIMIT 1)",
        error);
    if (!rows)
        return false;
    sqlite3_bind_int(rows, 1, RULESET_LATEST);
    sqlite->totals.count = 0;
    while (sqlite3_step(rows) == SQLITE_ROW) {
        sqlite->totals.items = reserve(sqlite->totals.items, &sqlite->totals.capacity,
                                       sqlite->totals.count + 1, sizeof(CourseTotals));
        CourseTotals *course = &sqlite->totals.items[sqlite->totals.count++];
        *course = (CourseTotals){.people = (uint32_t)sqlite3_column_int64(rows, 1),
                                 .bots = (uint32_t)sqlite3_column_int64(rows, 2),
                                 .leader = sqlite3_column_int64(rows, 3)};
        database_read_blob(rows, 0, course->hash.bytes, COURSE_HASH_SIZE);
        database_read_name(rows, 4, course->name);
    }
    return database_finish(store, rows, error);
}

bool sqlite_courses(RecordStore *store, CourseVisitor *visit, void *context, Error *error)
{
    SqliteStore *sqlite = sqlite_of(store);
    /* The first rises with other connections' changes, and the second with this one's. */
    sqlite3_stmt *select = database_prepare(
        store, "SELECT data_version + total_changes() FROM pragma_data_version", error);
    if (!select)
        return false;
    sqlite3_step(select);
    const int64_t version = sqlite3_column_int64(select, 0);
    if (!database_finish(store, select, error))
        return false;
    if (!sqlite->totals.valid || version != sqlite->totals.version)
        sqlite->totals.valid = count_courses(store, error);
    sqlite->totals.version = version;
    for (size_t i = 0; sqlite->totals.valid && i < sqlite->totals.count; i++)
        visit(context, &sqlite->totals.items[i]);
    return sqlite->totals.valid;
}

bool sqlite_find(RecordStore *store, int64_t id, Record *record, Error *error)
{
    find_side_tables(store);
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
    const bool whole = !found || read_beside(store, record, error);
    return database_finish(store, select, error) && whole &&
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
