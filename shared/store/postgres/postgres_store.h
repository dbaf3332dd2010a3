/* The record store in a PostgreSQL database, which any number of servers share. A call fails with
 * ERROR_IO while the database is away, and a later one connects again. No error shows a password.
 */
#pragma once

#include "shared/store/store.h"

/* Whether it is a postgresql:// URL that libpq understands. */
bool postgres_url_check(const char *url, Error *error);

enum { SHOWN_URL_SIZE = 160 };

/* A URL that passed that check, with only its host, port and database. Returns `out`. */
const char *postgres_url_shown(char out[SHOWN_URL_SIZE], const char *url);

/* It only checks the URL: the first call connects, and with STORE_WRITE makes the tables. */
RecordStore *postgres_store_open(const char *url, StoreAccess access, Error *error);
