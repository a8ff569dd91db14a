/* Brings a PostgreSQL database up to this program's schema. */
#pragma once

#include "db/db.h"
#include "db/postgres_link.h"

/* Nodes may do this at the same time. DB_OPEN_CREATE refuses a database that has a store. */
bool pg_setup(PgLink *link, DbOpening opening, GError **error);
