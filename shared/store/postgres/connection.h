/* The PostgreSQL store's connection. Only this folder and its tests include it. */
#pragma once

#include "shared/store/postgres/url.h"

#include <libpq-fe.h>

typedef struct {
    RecordStore base;
    RecordStoreOps ops;
    StoreUrl url;
    StoreAccess access;
    PGconn *connection; /* NULL while there is none */
    bool writing;       /* between sql_begin and sql_conclude */
    double retry_at;    /* until then, calls fail at once with `failure` */
    Error failure;
    int64_t writer; /* marks this store's rows in the change feed */
} PostgresStore;

static inline PostgresStore *postgres_of(RecordStore *store)
{
    return (PostgresStore *)store;
}

typedef enum { SQL_END, SQL_BOOL, SQL_INTEGER, SQL_TEXT, SQL_BYTES } SqlType;

/* A statement's parameter. Text and bytes without `data` are NULL. */
typedef struct {
    SqlType type;
    int64_t number;
    const void *data;
    size_t size;
} SqlValue;

#define PARAMETERS(...) ((const SqlValue[]){__VA_ARGS__, {SQL_END, 0, NULL, 0}})
#define NO_PARAMETERS (&(const SqlValue){SQL_END, 0, NULL, 0})

SqlValue sql_bool(bool value);
SqlValue sql_integer(int64_t value);
SqlValue sql_text(const char *text);
SqlValue sql_bytes(const void *data, size_t size);

/* Connects if need be. NULL on failure; otherwise release the rows with PQclear. Outside a
 * transaction the statement may be sent twice, so it must only read. */
PGresult *sql_query(RecordStore *store, const char *sql, const SqlValue *parameters, Error *error);
bool sql_execute(RecordStore *store, const char *sql, const SqlValue *parameters, Error *error);
/* Gives the first column of the first row, or 0 if there is none. */
bool sql_number(RecordStore *store, const char *sql, const SqlValue *parameters, int64_t *number,
                Error *error);

/* Starts a transaction that holds the store's one write lock. Always follow it with sql_conclude.
 */
bool sql_begin(RecordStore *store, Error *error);
/* Keeps the transaction if all went well, and says whether it is known to have been kept. */
bool sql_conclude(RecordStore *store, bool went_well, Error *error);

/* One row of a query's answer, read from left to right. NULL reads as 0 or as empty. */
typedef struct {
    const PGresult *rows;
    int row, column;
} SqlRow;

/* For a boolean too. */
int64_t row_integer(SqlRow *row);
/* It lasts as long as the rows. */
const char *row_text(SqlRow *row);
void row_name(SqlRow *row, char out[NAME_SIZE]);
/* Says whether the value has that size. If not, it leaves `out` as it is. */
bool row_bytes(SqlRow *row, void *out, size_t size);

/* For a query that yields at most one replay. The caller frees it. */
bool sql_replay(RecordStore *store, const char *sql, const SqlValue *parameters, size_t limit,
                Bytes *replay, Error *error);
