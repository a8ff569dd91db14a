/* Rows to the parameters of a SQLite statement, and result columns to rows. */
#pragma once

#include "model/table.h"

#include <sqlite3.h>

/* Binds the statement's row of this number, from 0. The row and the pool must stay as they are
 * until the statement is reset. */
void sqlite_row_bind(sqlite3_stmt *statement, size_t number, const Table *table, const Row *row,
                     Pool *pool);

/* Fills a zeroed row, which then points into the statement and the pool. */
bool sqlite_row_read(sqlite3_stmt *statement, const Table *table, Row *row, Pool *pool,
                     GError **error);
