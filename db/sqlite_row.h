/* Rows to the parameters of a SQLite statement, and result columns to rows. */
#pragma once

#include "model/table.h"

#include <sqlite3.h>

/* The row must stay as it is until the statement is reset. */
void sqlite_row_bind(sqlite3_stmt *statement, const Table *table, const Row *row);

/* Fills a zeroed row, which then points into the statement and the pool. False when a column
 * holds something that its field cannot. */
bool sqlite_row_read(sqlite3_stmt *statement, const Table *table, Row *row, Pool *pool);
