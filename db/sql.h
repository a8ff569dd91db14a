/* The text of the statements that descriptors call for. Parameters are $1, $2 and so on, and rows
 * have the columns site, version, then the shape's fields. The caller frees each text. */
#pragma once

#include "db/db.h"

enum { SQL_LEADING_COLUMNS = 2 };

/* "site, version, id, ..." */
char *sql_columns(const Table *table);

/* $1 site, $2 id. */
char *sql_get(const Table *table);

/* $1 site, $2 key, $3 and $4 the place after which to start, $5 until, $6 limit. `hint` follows
 * the table's name. */
char *sql_scan(const Index *index, const char *hint);

/* The parameters are the row's columns. */
char *sql_change(const Table *table, DbChange change);

/* For SQLite, with the columns of each row in turn. It stops at one that is in another's way. */
char *sql_insert_many(const Table *table, size_t count);

/* $1 site. */
char *sql_clear(const Table *table);

/* The columns of a DbShare, for each site. */
char *sql_survey(const char *table);
