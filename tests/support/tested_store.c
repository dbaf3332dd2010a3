#include "tests/support/tested_store.h"

#include "shared/platform/file_system.h"
#include "shared/store/native/store_open.h"

#include <check.h>
#include <libpq-fe.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Each test has a schema, named after its folder. The database's URL must have a query. */
static void enter_own_schema(char url[STORE_URL_SIZE], const char *database)
{
    char folder[PATH_SIZE], schema[48], sql[128];
    ck_assert(getcwd(folder, sizeof folder));
    const ReplayDigest digest = replay_digest((Bytes){(uint8_t *)folder, strlen(folder)});
    unsigned long long number = 0;
    memcpy(&number, digest.bytes, sizeof number);
    text_format(schema, sizeof schema, "test_%llx", number);
    text_format(sql, sizeof sql, "SET client_min_messages = error; CREATE SCHEMA IF NOT EXISTS %s",
                schema);
    PGconn *connection = PQconnectdb(database);
    PGresult *result = PQexec(connection, sql);
    ck_assert_msg(PQresultStatus(result) == PGRES_COMMAND_OK, "%s", PQerrorMessage(connection));
    PQclear(result);
    PQfinish(connection);
    text_format(url, STORE_URL_SIZE, "%s&options=-csearch_path%%3D%s", database, schema);
}

RecordStore *tested_store_open(StoreAccess access)
{
    const char *database = getenv("HAWSER_TEST_STORE");
    char url[STORE_URL_SIZE] = "";
    if (database)
        enter_own_schema(url, database);
    Error error;
    RecordStore *store = store_open(".", url, access, &error);
    ck_assert_msg(store, "%s", error.text);
    return store;
}
