/* Brings a PostgreSQL database up to this program's schema. */
#pragma once

#include "db/db.h"
#include "db/postgres_link.h"

/* Nodes may do this at the same time. DB_OPEN_CREATE refuses a database that has a store. */
bool pg_setup(PgLink *link, DbOpening opening, GError **error);

/* The same, but the caller commits. */
bool pg_setup_begin(PgLink *link, DbOpening opening, GError **error);

/* For a connection that only reads: refuses a store that is newer than the program. */
bool pg_setup_verify(PgLink *link, GError **error);
