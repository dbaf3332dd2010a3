#include "shared/store/postgres/tables.h"

#include <sodium.h>

bool receipt_issue(RecordStore *store, int64_t *receipt, Error *error)
{
    uint64_t random = 0;
    randombytes_buf(&random, sizeof random);
    *receipt = (int64_t)(random | 1);
    return sql_execute(store,
                       "WITH old AS (DELETE FROM receipts WHERE made < now() - interval '30 days')"
                       " INSERT INTO receipts (id) VALUES ($1)",
                       PARAMETERS(sql_integer(*receipt)), error);
}

/* The write lock is held, so the earlier transaction has ended one way or the other. */
bool receipt_find(RecordStore *store, int64_t receipt, bool *committed, Error *error)
{
    int64_t count = 0;
    const bool well =
        receipt == 0 || sql_number(store, "SELECT count(*) FROM receipts WHERE id = $1",
                                   PARAMETERS(sql_integer(receipt)), &count, error);
    *committed = count > 0;
    return well;
}
