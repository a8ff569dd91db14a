/* Gathers what a commit writes to the write-ahead log into a few large writes. SQLite makes two
 * for each page, and these calls cost more than all else in a commit.
 *
 * With `synchronous = FULL` a commit syncs the log before any other connection may read the new
 * part, and whatever is gathered goes out before a sync or any other use of the file. */
#pragma once

#include <sqlite3.h>

/* As sqlite3_step(), for a COMMIT. */
int sqlite_gather_commit(sqlite3_stmt *commit);
