/* A connection to a store. One thread uses it at a time. Failures are ERROR_STORE, ERROR_FULL or
 * ERROR_DAMAGED. */
#pragma once

#include "model/table.h"

typedef struct Db Db;

typedef enum { DB_READ, DB_WRITE } DbAccess;

typedef enum {
    DB_INSERT,
    DB_UPDATE,
    DB_DELETE,
    DB_REPLACE, /* for replicas: also removes any row that a unique index has in its way */
} DbChange;

/* One site's part of a table. */
typedef struct {
    const char *site;
    int64_t rows, newest; /* version */
} DbShare;

/* What each kind of store implements. Dialects stay behind it. */
typedef struct {
    /* A transaction reads one snapshot. One that writes is on disk when `commit` returns. */
    bool (*begin)(Db *db, DbAccess access, GError **error);
    bool (*commit)(Db *db, GError **error);
    void (*rollback)(Db *db);

    bool (*get)(Db *db, const char *site, const Table *table, Id id, RowVisitor *visit,
                void *context, GError **error);
    bool (*scan)(Db *db, const char *site, const Scan *scan, RowVisitor *visit, void *context,
                 GError **error);
    bool (*change)(Db *db, DbChange change, const Table *table, const Row *row, GError **error);

    /* For replicas: deletes all of a site's rows from a table. */
    bool (*clear)(Db *db, const char *site, const Table *table, GError **error);

    /* For replicas: as DB_REPLACE of each in turn. */
    bool (*replace_many)(Db *db, const Table *table, const Row *const *rows, size_t count,
                         GError **error);

    /* Outside a transaction: reads the whole of a table, and appends each DbShare. */
    bool (*survey)(Db *db, const char *table, GArray *shares, Pool *pool, GError **error);
    void (*close)(Db *db);

    /* Outside a transaction: frees the pages that it keeps in memory. May be NULL. */
    void (*shrink)(Db *db);

    /* The rest are for a store that nodes share, and otherwise NULL. */

    /* Locks the sites that it can until the transaction ends, and says which. It waits a moment for
     * the first, and not for the others. */
    bool (*lock)(Db *db, const char *const *sites, size_t count, bool *locked, GError **error);

    /* As `get` for each site and id, and as a `scan` of all of each site, in one round trip. */
    bool (*get_many)(Db *db, const Table *table, const Row *keys, size_t count, RowVisitor *visit,
                     void *context, GError **error);
    bool (*scan_sites)(Db *db, const Index *index, const char *const *sites, size_t count,
                       RowVisitor *visit, void *context, GError **error);

    /* Waits up to `wait` for commits, and adds copies of the changed sites' names to the set.
     * Unless `connections` has risen, none older than `wait` has been missed. */
    bool (*hear)(Db *db, Time wait, GHashTable *sites, GError **error);
} DbDriver;

struct Db {
    const DbDriver *driver;
    Time skew;           /* the store's clock less ours */
    int64_t connections; /* rises when it connects again, perhaps to a store that was rolled back */
};

/* Each refuses a store that is newer than the program, and leaves it as it is. */
typedef enum {
    DB_OPEN_READER,
    DB_OPEN_WRITER,   /* migrates the store */
    DB_OPEN_CREATE,   /* a writer that makes the store */
    DB_OPEN_LISTENER, /* only for `hear` */
    DB_OPEN_WRECK,    /* a reader of SQLite that goes on although the file is cut short */
} DbOpening;

Db *db_open_sqlite(const char *path, DbOpening opening, GError **error);

/* Takes a libpq URI, which may list several hosts. When the database goes away, calls fail until a
 * `begin` finds it again. */
Db *db_open_postgres(const char *uri, DbOpening opening, GError **error);

/* Whether waiting may help: no host answers, or none takes writes yet. Not for a wrong password. */
bool db_postgres_is_away(const char *uri);

/* Makes a store in an empty database and copies every table of a SQLite store into it, all in one
 * transaction, which commits only if each table then has as many rows. Nothing may be writing. */
bool db_copy_to_postgres(const char *path, const char *uri, GError **error);
