/* A connection to a store. One thread uses it at a time. All failures are ERROR_STORE. */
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

    /* Deletes all of a site's rows from a table. */
    bool (*clear)(Db *db, const char *site, const Table *table, GError **error);
    void (*close)(Db *db);
} DbDriver;

struct Db {
    const DbDriver *driver;
};

typedef enum {
    DB_OPEN_READER,
    DB_OPEN_WRITER, /* migrates the store; refuses one that is newer than the program */
    DB_OPEN_CREATE, /* a writer that makes the file if it is missing */
} DbOpening;

Db *db_open_sqlite(const char *path, DbOpening opening, GError **error);
