/* Records, with their teams' members and their replays. */
#include "shared/store/postgres/tables.h"

#include <inttypes.h>
#include <string.h>

/* Follows a WITH that defines `chosen`, with the id and the place of each record to give. A team
 * has a row for each member. */
#define SELECT_CHOSEN(order)                                                                  \
    " SELECT id, place, r.course, r.physics, r.bot, r.key, r.time_ms, r.name, r.course_name," \
    " r.hash, r.date, r.pilot, m.key, m.name, m.bot FROM chosen JOIN records r USING (id)"    \
    " LEFT JOIN team_members m ON m.record = id ORDER BY " order ", r.time_ms, id, m.seat"
#define BOARD_ORDER "PARTITION BY course, physics, bot ORDER BY time_ms"
/* Gives the records that pass `filter` their places, reading their boards only as far as that. */
#define SELECT_PAGE(filter)                                                                       \
    "WITH page AS (SELECT id, course, time_ms FROM records WHERE " filter "),"                    \
    " ranked AS MATERIALIZED (SELECT id, rank() OVER (" BOARD_ORDER ") AS place FROM records"     \
    " WHERE course IN (SELECT course FROM page) AND time_ms <= (SELECT max(time_ms) FROM page))," \
    " chosen AS (SELECT id, place FROM ranked JOIN page USING (id))" SELECT_CHOSEN("r.course")

#define SAME_PLAYER "course = $1 AND physics = $2 AND bot = $3 AND key = $4"
#define PLAYER_OF(record)                                                                \
    sql_bytes((record)->course.bytes, COURSE_HASH_SIZE), sql_integer((record)->physics), \
        sql_bool((record)->author.bot), sql_bytes((record)->author.key.bytes, KEY_SIZE)

static Record read_record(SqlRow *row)
{
    Record record = {.id = row_integer(row)};
    record.place = (uint32_t)row_integer(row);
    row_bytes(row, record.course.bytes, COURSE_HASH_SIZE);
    record.physics = (uint32_t)row_integer(row);
    record.author.bot = row_integer(row) != 0;
    row_bytes(row, record.author.key.bytes, KEY_SIZE);
    record.time_ms = (uint32_t)row_integer(row);
    row_name(row, record.author.name);
    row_name(row, record.course_name);
    record.hash = (uint64_t)row_integer(row);
    record.author.date = row_integer(row);
    record.pilot = row_integer(row) != 0;
    return record;
}

static void read_member(SqlRow row, Record *record)
{
    Author member = {.date = record->author.date};
    if (!row_bytes(&row, member.key.bytes, KEY_SIZE) || record->member_count == SEATS_MAX)
        return;
    row_name(&row, member.name);
    member.bot = row_integer(&row) != 0;
    record->members[record->member_count++] = member;
}

static bool visit_records(RecordStore *store, const char *sql, const SqlValue *parameters,
                          RecordVisitor *visit, void *context, Error *error)
{
    PGresult *rows = sql_query(store, sql, parameters, error);
    if (!rows)
        return false;
    for (int i = 0; i < PQntuples(rows);) {
        SqlRow first = {rows, i, 0};
        Record record = read_record(&first);
        for (; i < PQntuples(rows) && row_integer(&(SqlRow){rows, i, 0}) == record.id; i++)
            read_member((SqlRow){rows, i, first.column}, &record);
        visit(context, &record);
    }
    PQclear(rows);
    return true;
}

static bool list_records(RecordStore *store, RecordQuery query, RecordVisitor *visit, void *context,
                         Error *error)
{
    return visit_records(
        store,
        "WITH ranked AS (SELECT id, rank() OVER (" BOARD_ORDER ") AS place,"
        " row_number() OVER (" BOARD_ORDER ", id) AS line FROM records"
        " WHERE ($1 IS NULL OR course = $1) AND ($2 OR physics <= $3)),"
        " chosen AS (SELECT id, place FROM ranked WHERE $4 = 0 OR line <= $4)" SELECT_CHOSEN(
            "r.course, r.physics DESC, r.bot"),
        PARAMETERS(sql_bytes(query.course, COURSE_HASH_SIZE), sql_bool(query.any_physics),
                   sql_integer(RULESET_LATEST), sql_integer(query.top)),
        visit, context, error);
}

static bool search_records(RecordStore *store, RecordSearch search, RecordVisitor *visit,
                           void *context, Error *error)
{
    const char *part = search.name ? search.name->text : "";
    return visit_records(store,
                         SELECT_PAGE("($1 IS NULL OR course = $1) AND physics <= $2"
                                     " AND CASE WHEN bot THEN $4 ELSE $3 END"
                                     " AND position($5 IN folded_names) > 0"
                                     " ORDER BY course, time_ms, id LIMIT $6 OFFSET $7"),
                         PARAMETERS(sql_bytes(search.course, COURSE_HASH_SIZE),
                                    sql_integer(RULESET_LATEST), sql_bool(search.people),
                                    sql_bool(search.bots), sql_bytes(part, strlen(part)),
                                    sql_integer(search.limit), sql_integer(search.offset)),
                         visit, context, error);
}

static void copy_record(void *out, const Record *record)
{
    *(Record *)out = *record;
}

static bool find_record(RecordStore *store, int64_t id, Record *record, Error *error)
{
    *record = (Record){0};
    return visit_records(store, SELECT_PAGE("id = $1"), PARAMETERS(sql_integer(id)), copy_record,
                         record, error) &&
           (record->id != 0 ||
            error_set_code(error, ERROR_NOT_FOUND, "there is no record %" PRId64, id));
}

static bool list_courses(RecordStore *store, CourseVisitor *visit, void *context, Error *error)
{
    PGresult *rows = sql_query(
        store,
        "SELECT course, course_name, people, bots, id FROM (SELECT course,"
        " count(*) FILTER (WHERE NOT bot) AS people, count(*) FILTER (WHERE bot) AS bots"
        " FROM records WHERE physics <= $1 GROUP BY course) totals,"
        " LATERAL (SELECT id, course_name FROM records WHERE course = totals.course"
        " AND physics <= $1 ORDER BY physics, bot, time_ms, id LIMIT 1) leader ORDER BY course",
        PARAMETERS(sql_integer(RULESET_LATEST)), error);
    if (!rows)
        return false;
    for (int i = 0; i < PQntuples(rows); i++) {
        SqlRow row = {rows, i, 0};
        CourseTotals course = {0};
        row_bytes(&row, course.hash.bytes, COURSE_HASH_SIZE);
        row_name(&row, course.name);
        course.people = (uint32_t)row_integer(&row);
        course.bots = (uint32_t)row_integer(&row);
        course.leader = row_integer(&row);
        visit(context, &course);
    }
    PQclear(rows);
    return true;
}

static bool read_best(RecordStore *store, const Record *record, uint32_t *time_ms, Error *error)
{
    int64_t best = 0;
    const bool well = sql_number(store, "SELECT time_ms FROM records WHERE " SAME_PLAYER,
                                 PARAMETERS(PLAYER_OF(record)), &best, error);
    *time_ms = (uint32_t)best;
    return well;
}

static bool read_replay(RecordStore *store, const Record *record, size_t limit, Bytes *replay,
                        Error *error)
{
    return sql_replay(store,
                      "SELECT replay FROM records JOIN record_replays ON record = id"
                      " WHERE " SAME_PLAYER " AND time_ms = $5",
                      PARAMETERS(PLAYER_OF(record), sql_integer(record->time_ms)), limit, replay,
                      error);
}

/* What a search looks through: the players' folded names, each ended by a NUL. Gives the size. */
static size_t fold_names(char out[SEATS_MAX * sizeof(FoldedName)], const Record *record)
{
    size_t size = 0;
    for (int seat = 0; seat < record_player_count(record); seat++) {
        const FoldedName folded = name_fold(record_players(record)[seat].name);
        const size_t length = strlen(folded.text) + 1;
        memcpy(out + size, folded.text, length);
        size += length;
    }
    return size;
}

bool record_insert(RecordStore *store, const Record *record, Bytes replay, Error *error)
{
    char names[SEATS_MAX * sizeof(FoldedName)];
    const size_t names_size = fold_names(names, record);
    int64_t id = 0;
    bool well =
        sql_execute(store, "DELETE FROM records WHERE " SAME_PLAYER, PARAMETERS(PLAYER_OF(record)),
                    error) &&
        sql_number(store,
                   "WITH added AS (INSERT INTO records (course, physics, bot, key, time_ms, name,"
                   " course_name, hash, date, pilot, folded_names)"
                   " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING id),"
                   " kept AS (INSERT INTO record_replays SELECT id, $12 FROM added"
                   " WHERE length($12) > 0) SELECT id FROM added",
                   PARAMETERS(PLAYER_OF(record), sql_integer(record->time_ms),
                              sql_text(record->author.name), sql_text(record->course_name),
                              sql_integer((int64_t)record->hash), sql_integer(record->author.date),
                              sql_bool(record->pilot), sql_bytes(names, names_size),
                              sql_bytes(replay.data, replay.size)),
                   &id, error);
    for (int seat = 0; well && seat < record->member_count; seat++) {
        const Author *member = &record->members[seat];
        well = sql_execute(
            store,
            "INSERT INTO team_members (record, seat, name, key, bot) VALUES ($1, $2, $3, $4, $5)",
            PARAMETERS(sql_integer(id), sql_integer(seat), sql_text(member->name),
                       sql_bytes(member->key.bytes, KEY_SIZE), sql_bool(member->bot)),
            error);
    }
    return well;
}

static bool submit_one(RecordStore *store, Submission *submission, int64_t receipt, Error *error)
{
    bool committed = false;
    if (!receipt_find(store, submission->receipt, &committed, error))
        return false;
    if (committed)
        return true; /* and its verdict stands */
    submission->receipt = 0;
    bool claims_name[SEATS_MAX] = {false};
    bool well = store_settle(store, submission, claims_name, error);
    if (well && submission->verdict == VERDICT_BEST) {
        submission->receipt = receipt;
        well = record_insert(store, &submission->record, submission->replay, error);
    }
    for (int seat = 0; well && seat < record_player_count(&submission->record); seat++) {
        const NameOwner player = submission_player(submission, seat);
        well = !claims_name[seat] || name_insert(store, &player, error);
    }
    return well;
}

static bool submit(RecordStore *store, Submission *const *submissions, size_t count, Error *error)
{
    int64_t receipt = 0;
    bool well = sql_begin(store, error) && receipt_issue(store, &receipt, error);
    for (size_t i = 0; well && i < count; i++)
        well = submit_one(store, submissions[i], receipt, error);
    if (!sql_conclude(store, well, error))
        return false;
    for (size_t i = 0; i < count; i++)
        submissions[i]->receipt = 0;
    return true;
}

static bool remove_record(RecordStore *store, int64_t id, Error *error)
{
    const bool well =
        sql_begin(store, error) && find_record(store, id, &(Record){0}, error) &&
        sql_execute(store, "DELETE FROM records WHERE id = $1", PARAMETERS(sql_integer(id)), error);
    return sql_conclude(store, well, error);
}

void postgres_offer_records(RecordStoreOps *ops)
{
    ops->records = list_records;
    ops->search = search_records;
    ops->courses = list_courses;
    ops->find = find_record;
    ops->best = read_best;
    ops->replay = read_replay;
    ops->submit = submit;
    ops->remove = remove_record;
}
