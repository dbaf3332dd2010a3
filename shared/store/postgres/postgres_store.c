#include "shared/store/postgres/postgres_store.h"

#include "shared/store/postgres/tables.h"

#include <sodium.h>
#include <stdlib.h>

bool postgres_url_check(const char *url, Error *error)
{
    return store_url_parse(&(StoreUrl){0}, url, error);
}

const char *postgres_url_shown(char out[SHOWN_URL_SIZE], const char *url)
{
    StoreUrl parsed = {0};
    store_url_parse(&parsed, url, &(Error){0});
    text_copy(out, SHOWN_URL_SIZE, parsed.shown);
    return out;
}

static void close_store(RecordStore *store)
{
    PQfinish(postgres_of(store)->connection);
    free(store);
}

RecordStore *postgres_store_open(const char *url, StoreAccess access, Error *error)
{
    PostgresStore *postgres = allocate(1, sizeof *postgres);
    if (!store_url_parse(&postgres->url, url, error)) {
        free(postgres);
        return NULL;
    }
    postgres->ops.close = close_store;
    postgres_offer_records(&postgres->ops);
    postgres_offer_names(&postgres->ops);
    postgres_offer_results(&postgres->ops);
    postgres_offer_entries(&postgres->ops);
    postgres->base = (RecordStore){&postgres->ops, .remote = true};
    postgres->access = access;
    randombytes_buf(&postgres->writer, sizeof postgres->writer);
    return &postgres->base;
}
