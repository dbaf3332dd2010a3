/* Results, with their players and their replays. */
#include "shared/store/postgres/tables.h"

#define COLUMNS                                                                               \
    "room, course, course_name, ending, time_ms, ticks, stage, hash, started, date, private," \
    " cup, heat, entrants, cup_size, place, points, cup_place, cup_points, leads_heat,"       \
    " leads_cup, replay"

static bool insert_row(RecordStore *store, const StoredResult *result, int64_t *id, Error *error)
{
    return sql_number(
        store,
        "WITH earlier AS (DELETE FROM results WHERE cup = $12 AND heat = $13 AND replay = $22)"
        " INSERT INTO results (" COLUMNS ") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11,"
        " nullif($12, 0), $13, $14, $15, $16, $17, $18, $19, $20, $21, $22) RETURNING id",
        PARAMETERS(
            sql_text(result->room), sql_bytes(result->course.bytes, COURSE_HASH_SIZE),
            sql_text(result->course_name), sql_text(ending_names[result->ending]),
            sql_integer(result->time_ms), sql_integer(result->ticks), sql_integer(result->stage),
            sql_integer((int64_t)result->hash), sql_integer(result->started),
            sql_integer(result->date), sql_bool(result->is_private), sql_integer(result->cup),
            sql_integer(result->heat), sql_integer(result->entrants), sql_integer(result->cup_size),
            sql_integer(result->place), sql_integer(result->points), sql_integer(result->cup_place),
            sql_integer(result->cup_points), sql_bool(result->leads_heat),
            sql_bool(result->leads_cup),
            sql_bytes(result->has_replay ? &result->replay : NULL, sizeof result->replay)),
        id, error);
}

bool result_insert(RecordStore *store, const StoredResult *result, Bytes replay, Error *error)
{
    int64_t id = 0;
    bool well =
        insert_row(store, result, &id, error) &&
        (replay.size == 0 ||
         sql_execute(store, "INSERT INTO result_replays VALUES ($1, $2) ON CONFLICT DO NOTHING",
                     PARAMETERS(sql_bytes(&result->replay, sizeof result->replay),
                                sql_bytes(replay.data, replay.size)),
                     error));
    for (int seat = 0; well && seat < result->player_count; seat++) {
        const ResultPlayer *player = &result->players[seat];
        well = sql_execute(store,
                           "INSERT INTO result_players (result, seat, name, key, driver)"
                           " VALUES ($1, $2, $3, $4, $5)",
                           PARAMETERS(sql_integer(id), sql_integer(seat), sql_text(player->name),
                                      sql_bytes(player->key.bytes, KEY_SIZE),
                                      sql_text(driver_names[player->driver])),
                           error);
    }
    return well;
}

static bool add_results(RecordStore *store, NewResult *const *results, size_t count, Error *error)
{
    int64_t receipt = 0;
    bool well = sql_begin(store, error) && receipt_issue(store, &receipt, error);
    for (size_t i = 0; well && i < count; i++) {
        bool committed = false;
        well = receipt_find(store, results[i]->receipt, &committed, error);
        if (!well || committed)
            continue;
        results[i]->receipt = receipt;
        well = result_insert(store, &results[i]->result, results[i]->replay, error);
    }
    if (!sql_conclude(store, well, error))
        return false;
    for (size_t i = 0; i < count; i++)
        results[i]->receipt = 0;
    return true;
}

/* Reads an id and COLUMNS. */
static StoredResult read_result(SqlRow *row)
{
    StoredResult result = {.id = row_integer(row)};
    row_name(row, result.room);
    row_bytes(row, result.course.bytes, COURSE_HASH_SIZE);
    row_name(row, result.course_name);
    result.ending = ending_of_name(row_text(row));
    result.time_ms = (uint32_t)row_integer(row);
    result.ticks = (uint32_t)row_integer(row);
    result.stage = (uint32_t)row_integer(row);
    result.hash = (uint64_t)row_integer(row);
    result.started = row_integer(row);
    result.date = row_integer(row);
    result.is_private = row_integer(row) != 0;
    result.cup = row_integer(row);
    result.heat = (uint32_t)row_integer(row);
    result.entrants = (uint32_t)row_integer(row);
    result.cup_size = (uint32_t)row_integer(row);
    result.place = (uint32_t)row_integer(row);
    result.points = (uint32_t)row_integer(row);
    result.cup_place = (uint32_t)row_integer(row);
    result.cup_points = (uint32_t)row_integer(row);
    result.leads_heat = row_integer(row) != 0;
    result.leads_cup = row_integer(row) != 0;
    result.has_replay = row_bytes(row, &result.replay, sizeof result.replay);
    return result;
}

static void read_player(SqlRow row, ResultPlayer *player)
{
    row_name(&row, player->name);
    row_bytes(&row, player->key.bytes, KEY_SIZE);
    player->driver = driver_of_name(row_text(&row));
}

static PGresult *select_results(RecordStore *store, const ResultQuery *query, Error *error)
{
    const char *order = query->newest_first ? "DESC" : "ASC";
    char sql[1024];
    text_format(sql, sizeof sql,
                "SELECT id, " COLUMNS ", name, key, driver FROM (SELECT * FROM results"
                " WHERE ($1 IS NULL OR room = $1) AND ($2 = 0 OR cup = $2)"
                " AND ($3 = 0 OR heat = $3) AND ($4 IS NULL OR replay = $4)"
                " AND (NOT $5 OR leads_heat) AND (NOT $6 OR leads_cup) AND NOT ($7 AND private)"
                " ORDER BY id %s LIMIT nullif($8, 0) OFFSET $9) chosen"
                " JOIN result_players ON result = id ORDER BY id %s, seat",
                order, order);
    return sql_query(
        store, sql,
        PARAMETERS(sql_text(query->room), sql_integer(query->cup), sql_integer(query->heat),
                   sql_bytes(query->replay, sizeof *query->replay), sql_bool(query->leads_heat),
                   sql_bool(query->leads_cup), sql_bool(query->is_public),
                   sql_integer(query->limit), sql_integer(query->offset)),
        error);
}

static bool list_results(RecordStore *store, ResultQuery query, ResultVisitor *visit, void *context,
                         Error *error)
{
    if (query.room && !text_is_plain(query.room))
        return true; /* no room has such a name, and the database would refuse it */
    PGresult *rows = select_results(store, &query, error);
    if (!rows)
        return false;
    for (int i = 0; i < PQntuples(rows);) {
        SqlRow first = {rows, i, 0};
        StoredResult result = read_result(&first);
        for (; i < PQntuples(rows) && row_integer(&(SqlRow){rows, i, 0}) == result.id; i++)
            if (result.player_count < SEATS_MAX)
                read_player((SqlRow){rows, i, first.column},
                            &result.players[result.player_count++]);
        visit(context, &result);
    }
    PQclear(rows);
    return true;
}

static bool read_result_replay(RecordStore *store, const StoredResult *result, size_t limit,
                               Bytes *replay, Error *error)
{
    return sql_replay(store, "SELECT replay FROM result_replays WHERE digest = $1",
                      PARAMETERS(sql_bytes(&result->replay, sizeof result->replay)), limit, replay,
                      error);
}

/* A few at a time, so that other writers get their turns. */
static bool prune_results(RecordStore *store, const char *room, int64_t before, size_t *removed,
                          Error *error)
{
    for (int64_t count = 1; count > 0; *removed += (size_t)count) {
        const bool well =
            sql_begin(store, error) &&
            sql_number(store,
                       "WITH gone AS (DELETE FROM results WHERE id IN (SELECT id FROM results old"
                       " WHERE date < $2 AND ($1 IS NULL OR room = $1) AND NOT EXISTS"
                       " (SELECT FROM results WHERE cup = old.cup AND date >= $2) LIMIT 1000)"
                       " RETURNING id, replay),"
                       " unused AS (DELETE FROM result_replays WHERE digest IN"
                       " (SELECT replay FROM gone) AND NOT EXISTS (SELECT FROM results"
                       " WHERE replay = digest AND id NOT IN (SELECT id FROM gone)))"
                       " SELECT count(*) FROM gone",
                       PARAMETERS(sql_text(room), sql_integer(before)), &count, error);
        if (!sql_conclude(store, well, error))
            return false;
    }
    return true;
}

void postgres_offer_results(RecordStoreOps *ops)
{
    ops->add_results = add_results;
    ops->results = list_results;
    ops->result_replay = read_result_replay;
    ops->prune_results = prune_results;
}
