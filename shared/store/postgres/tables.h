/* What the PostgreSQL store's files offer each other. */
#pragma once

#include "shared/store/postgres/connection.h"

/* These belong in a transaction. An empty replay is left out. */

/* It takes the place of the player's record on that board. */
bool record_insert(RecordStore *store, const Record *record, Bytes replay, Error *error);
bool result_insert(RecordStore *store, const StoredResult *result, Bytes replay, Error *error);
/* Gives an unowned spelling to the player. If their key owns it already, it adds their parent. */
bool name_insert(RecordStore *store, const NameOwner *owner, Error *error);

/* A commit whose answer is lost may or may not have happened. So a transaction that must not be
 * done twice holds a *receipt*, a random number that is noted in what it writes. When those come
 * again, the receipt is in the database only if they are too. */
bool receipt_issue(RecordStore *store, int64_t *receipt, Error *error);
/* 0 is no receipt. */
bool receipt_find(RecordStore *store, int64_t receipt, bool *committed, Error *error);

/* Each file fills in its share of the store's operations. */
void postgres_offer_records(RecordStoreOps *ops);
void postgres_offer_names(RecordStoreOps *ops);
void postgres_offer_results(RecordStoreOps *ops);
void postgres_offer_entries(RecordStoreOps *ops);
