/* The PostgreSQL store's tables. */
#pragma once

enum { POSTGRES_SCHEMA = 1 };

/* Every writer takes it, so writes happen one after another, as they do in SQLite. */
#define WRITE_LOCK "pg_advisory_xact_lock(1213682514)"

/* Entry N takes a database from schema N to N + 1, and ends with NULL. Released entries never
 * change. */
extern const char *const *const postgres_migrations[POSTGRES_SCHEMA];
