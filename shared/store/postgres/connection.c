#include "shared/store/postgres/connection.h"

#include "shared/platform/clock.h"
#include "shared/store/postgres/schema.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

enum { PARAMETERS_MAX = 24, SILENCE_MS = 10000 };

static const double least_pause_seconds = 0.1;

SqlValue sql_bool(bool value)
{
    return (SqlValue){SQL_BOOL, .number = value, .size = 1};
}

SqlValue sql_integer(int64_t value)
{
    return (SqlValue){SQL_INTEGER, .number = value, .size = 8};
}

SqlValue sql_text(const char *text)
{
    return (SqlValue){SQL_TEXT, .data = text, .size = text ? strlen(text) : 0};
}

SqlValue sql_bytes(const void *data, size_t size)
{
    return (SqlValue){SQL_BYTES, .data = data, .size = size};
}

static void disconnect(PostgresStore *postgres)
{
    PQfinish(postgres->connection);
    postgres->connection = NULL;
}

/* Values go both ways in binary. Without parameters, `sql` may be several statements, whose rows
 * come as text. */
static bool send_statement(PGconn *connection, const char *sql, const SqlValue *parameters)
{
    static const Oid oids[] = {
        [SQL_BOOL] = 16, [SQL_INTEGER] = 20, [SQL_TEXT] = 25, [SQL_BYTES] = 17};
    if (!parameters)
        return PQsendQuery(connection, sql);
    Oid types[PARAMETERS_MAX];
    const char *values[PARAMETERS_MAX];
    int sizes[PARAMETERS_MAX], formats[PARAMETERS_MAX];
    uint8_t numbers[PARAMETERS_MAX][8];
    int count = 0;
    for (const SqlValue *value = parameters; value->type != SQL_END; value++, count++) {
        assert(count < PARAMETERS_MAX);
        const bool is_number = value->type == SQL_BOOL || value->type == SQL_INTEGER;
        for (size_t i = 0; is_number && i < value->size; i++)
            numbers[count][i] = (uint8_t)((uint64_t)value->number >> 8 * (value->size - 1 - i));
        types[count] = oids[value->type];
        values[count] = is_number ? (const char *)numbers[count] : value->data;
        sizes[count] = (int)value->size;
        formats[count] = 1;
    }
    return PQsendQueryParams(connection, sql, count, types, values, sizes, formats, 1);
}

/* Waits until PQgetResult will not. libpq alone would wait for ever on a database that hangs.
 * Gives the cause of a failure, or NULL. */
static const char *await_result(PGconn *connection)
{
    for (;;) {
        const int unsent = PQflush(connection);
        if (unsent < 0)
            return PQerrorMessage(connection);
        if (unsent == 0 && !PQisBusy(connection))
            return NULL;
        struct pollfd socket = {PQsocket(connection), unsent ? POLLIN | POLLOUT : POLLIN, 0};
        const int ready = poll(&socket, 1, SILENCE_MS);
        if (ready == 0 || (ready < 0 && errno != EINTR))
            return "the database does not answer";
        if (!PQconsumeInput(connection))
            return PQerrorMessage(connection);
    }
}

/* SQLSTATE's class 42 is a lack of rights, or tables that are not ours: waiting will not help. */
static ErrorCode code_of(const PGresult *rows)
{
    const char *state = PQresultErrorField(rows, PG_DIAG_SQLSTATE);
    return state && strncmp(state, "42", 2) == 0 ? ERROR_REFUSED : ERROR_IO;
}

/* One round trip on the present connection, which it drops if that has broken. */
static PGresult *exchange(PostgresStore *postgres, const char *sql, const SqlValue *parameters,
                          Error *error)
{
    PGconn *connection = postgres->connection;
    const char *broken =
        send_statement(connection, sql, parameters) ? NULL : PQerrorMessage(connection);
    PGresult *rows = NULL;
    while (!broken) {
        broken = await_result(connection);
        PGresult *next = broken ? NULL : PQgetResult(connection);
        if (!next)
            break;
        PQclear(rows);
        rows = next;
    }
    const ExecStatusType status = PQresultStatus(rows);
    if (!broken && (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK))
        return rows;
    const char *said = PQresultErrorField(rows, PG_DIAG_MESSAGE_PRIMARY);
    const char *otherwise = broken ? broken : PQerrorMessage(connection);
    store_url_fail(&postgres->url, code_of(rows), said ? said : otherwise, error);
    PQclear(rows);
    if (broken || PQstatus(connection) != CONNECTION_OK)
        disconnect(postgres);
    return NULL;
}

/* These two take over a statement's rows, which are NULL if it failed. */
static bool discard_rows(PGresult *rows)
{
    const bool well = rows != NULL;
    PQclear(rows);
    return well;
}

static bool take_number(PGresult *rows, int64_t *number)
{
    if (rows)
        *number = PQntuples(rows) > 0 ? row_integer(&(SqlRow){.rows = rows}) : 0;
    return discard_rows(rows);
}

static bool run_script(PostgresStore *postgres, const char *sql, Error *error)
{
    return discard_rows(exchange(postgres, sql, NULL, error));
}

enum { BEGIN_SIZE = 448 };

/* The time limits keep a server that hangs from holding up the others. */
static const char *begin_sql(char out[BEGIN_SIZE], const PostgresStore *postgres)
{
    text_format(out, BEGIN_SIZE,
                "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '5s';"
                " SET LOCAL idle_in_transaction_session_timeout = '10s';"
                " SET LOCAL hawser.writer = '%" PRId64 "';"
                " SELECT set_config('synchronous_commit', 'on', true)"
                " WHERE current_setting('synchronous_commit') = 'off'; SELECT " WRITE_LOCK,
                postgres->writer);
    return out;
}

static bool read_integer(PostgresStore *postgres, const char *sql, int64_t *number, Error *error)
{
    return take_number(exchange(postgres, sql, NO_PARAMETERS, error), number);
}

/* Gives 0 for a database without our tables. */
static bool read_schema(PostgresStore *postgres, int64_t *schema, Error *error)
{
    if (!read_integer(postgres,
                      "SELECT count(*) FROM pg_class WHERE relname = 'hawser_schema'"
                      " AND pg_table_is_visible(oid)",
                      schema, error) ||
        (*schema != 0 &&
         !read_integer(postgres, "SELECT version FROM hawser_schema", schema, error)))
        return false;
    return (*schema >= 0 && *schema <= POSTGRES_SCHEMA) ||
           store_url_fail(&postgres->url, ERROR_UNSUPPORTED,
                          "its tables are those of a newer Hawser: use that", error);
}

static bool migrate(PostgresStore *postgres, Error *error)
{
    const char *encoding = PQparameterStatus(postgres->connection, "server_encoding");
    if (encoding && strcmp(encoding, "UTF8") != 0 && strcmp(encoding, "SQL_ASCII") != 0)
        return store_url_fail(&postgres->url, ERROR_UNSUPPORTED,
                              "it cannot hold every name: make one with the encoding UTF8", error);
    char sql[BEGIN_SIZE];
    int64_t schema = 0;
    /* Read again under the lock: another server may be starting too. */
    bool well = run_script(postgres, begin_sql(sql, postgres), error) &&
                read_schema(postgres, &schema, error);
    for (; well && schema < POSTGRES_SCHEMA; schema++)
        for (const char *const *part = postgres_migrations[schema]; well && *part; part++)
            well = run_script(postgres, *part, error);
    text_format(sql, sizeof sql, "UPDATE hawser_schema SET version = %d; COMMIT", POSTGRES_SCHEMA);
    return well && run_script(postgres, sql, error);
}

static bool check_schema(PostgresStore *postgres, Error *error)
{
    int64_t schema = 0;
    if (!read_schema(postgres, &schema, error))
        return false;
    if (schema == POSTGRES_SCHEMA)
        return true;
    return postgres->access == STORE_WRITE
               ? migrate(postgres, error)
               : store_url_fail(&postgres->url, ERROR_UNSUPPORTED,
                                "it lacks Hawser's tables: start hawser-server on it once", error);
}

static void ignore_notice(void *context, const char *message)
{
    (void)context, (void)message;
}

static bool dial(PostgresStore *postgres, Error *error)
{
    /* The URL overrides what comes before it. */
    const char *const keys[] = {"connect_timeout", "fallback_application_name", "dbname",
                                "client_encoding", NULL};
    const char *const values[] = {"3", "hawser", postgres->url.text, "UTF8", NULL};
    const double began = clock_seconds();
    postgres->connection = PQconnectdbParams(keys, values, true);
    /* A database that is up and still refuses has been given a wrong name or password. */
    const bool up = PQstatus(postgres->connection) != CONNECTION_OK &&
                    clock_seconds() - began < 2 && PQpingParams(keys, values, true) == PQPING_OK;
    if (up)
        PQreset(postgres->connection); /* it may have come up only just now */
    if (PQstatus(postgres->connection) != CONNECTION_OK ||
        PQsetnonblocking(postgres->connection, true) != 0) {
        const char *message = PQerrorMessage(postgres->connection);
        const bool passing = strstr(message, "too many") || strstr(message, "connection slots") ||
                             strstr(message, "the database system is");
        return store_url_fail(&postgres->url, up && !passing ? ERROR_REFUSED : ERROR_IO, message,
                              error);
    }
    PQsetNoticeProcessor(postgres->connection, ignore_notice, NULL);
    return true;
}

/* After a failure it pauses for as long as the attempt took, so that a row of calls waits once. */
static bool ensure_connection(PostgresStore *postgres, Error *error)
{
    if (postgres->connection)
        return true;
    const double began = clock_seconds();
    if (began >= postgres->retry_at) {
        if (dial(postgres, &postgres->failure) && check_schema(postgres, &postgres->failure))
            return true;
        disconnect(postgres);
        const double now = clock_seconds();
        postgres->retry_at = now + (now - began) + least_pause_seconds;
    }
    *error = postgres->failure;
    return false;
}

PGresult *sql_query(RecordStore *store, const char *sql, const SqlValue *parameters, Error *error)
{
    PostgresStore *postgres = postgres_of(store);
    if (postgres->writing && !postgres->connection) {
        store_url_fail(&postgres->url, ERROR_IO, "the connection was lost", error);
        return NULL;
    }
    if (postgres->connection) {
        PGresult *rows = exchange(postgres, sql, parameters, error);
        if (postgres->connection || postgres->writing)
            return rows;
        /* The connection may have died long ago, with the database back since. */
        PQclear(rows);
    }
    return ensure_connection(postgres, error) ? exchange(postgres, sql, parameters, error) : NULL;
}

bool sql_execute(RecordStore *store, const char *sql, const SqlValue *parameters, Error *error)
{
    return discard_rows(sql_query(store, sql, parameters, error));
}

bool sql_number(RecordStore *store, const char *sql, const SqlValue *parameters, int64_t *number,
                Error *error)
{
    return take_number(sql_query(store, sql, parameters, error), number);
}

bool sql_begin(RecordStore *store, Error *error)
{
    PostgresStore *postgres = postgres_of(store);
    if (postgres->access != STORE_WRITE)
        return store_url_fail(&postgres->url, ERROR_REFUSED, "it was opened only to read", error);
    char sql[BEGIN_SIZE];
    postgres->writing = sql_execute(store, begin_sql(sql, postgres), NULL, error);
    return postgres->writing;
}

bool sql_conclude(RecordStore *store, bool went_well, Error *error)
{
    PostgresStore *postgres = postgres_of(store);
    /* COMMIT of a transaction that has failed rolls it back, and reports no error. */
    assert(!went_well || PQtransactionStatus(postgres->connection) != PQTRANS_INERROR);
    const bool kept = went_well && sql_execute(store, "COMMIT", NULL, error);
    if (postgres->connection && PQtransactionStatus(postgres->connection) != PQTRANS_IDLE &&
        !run_script(postgres, "ROLLBACK", &(Error){0}))
        disconnect(postgres);
    postgres->writing = false;
    return kept;
}

int64_t row_integer(SqlRow *row)
{
    const int size = PQgetlength(row->rows, row->row, row->column);
    const uint8_t *bytes = (const uint8_t *)row_text(row);
    uint64_t number = size > 0 && bytes[0] >= 0x80 ? UINT64_MAX : 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | bytes[i];
    return (int64_t)number;
}

const char *row_text(SqlRow *row)
{
    return PQgetvalue(row->rows, row->row, row->column++);
}

void row_name(SqlRow *row, char out[NAME_SIZE])
{
    text_copy(out, NAME_SIZE, row_text(row));
}

bool row_bytes(SqlRow *row, void *out, size_t size)
{
    const bool fits = (size_t)PQgetlength(row->rows, row->row, row->column) == size;
    const char *bytes = row_text(row);
    if (fits)
        memcpy(out, bytes, size);
    return fits;
}

bool sql_replay(RecordStore *store, const char *sql, const SqlValue *parameters, size_t limit,
                Bytes *replay, Error *error)
{
    PGresult *rows = sql_query(store, sql, parameters, error);
    if (!rows)
        return false;
    const size_t size = PQntuples(rows) > 0 ? (size_t)PQgetlength(rows, 0, 0) : 0;
    const bool well = size > 0 && size <= limit;
    if (well)
        *replay = bytes_copy(PQgetvalue(rows, 0, 0), size);
    else if (size == 0)
        error_set_code(error, ERROR_NOT_FOUND, "the store does not have that replay");
    else
        error_set_code(error, ERROR_TOO_LARGE, "the replay is larger than %zu bytes", limit);
    PQclear(rows);
    return well;
}
