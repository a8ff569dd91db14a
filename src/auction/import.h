/* Importing lots and bidders, all or none. */
#pragma once

#include "auction/rows.h"
#include "site/sheet.h"

extern const MutationType lot_import, bidder_import;

/* Reads a lot's number or a paddle, or returns false after refusing. */
bool import_read_number(const ImportRow *row, const char *column, const char *cell,
                        int64_t *number);

/* Adds a member, unless the cell is NULL, or returns false after refusing. */
bool import_add_number(const ImportRow *row, const char *column, const char *cell);

/* What people know a lot or a bidder by. */
typedef struct {
    int64_t number; /* INT_NONE until it is given one */
    const char *name;
} ImportLabel;

typedef struct {
    const MutationType *create; /* whose bounds hold for each row */
    const char *number_noun;
    const Index *present, *by_number; /* of the rows whose numbers are not free again */
    int64_t (*highest)(Txn *txn);     /* of the numbers so far */
    ImportLabel (*label)(const void *stored);

    /* Fills in the members from an item of `rows`, or returns false after refusing. */
    bool (*read)(ImportRow *row, const void *cells, void *context);
    const void *(*store)(Txn *txn, const void *draft, Id id);
    const char *(*describe)(Txn *txn, const void *stored);
} ImportKind;

/* The rule of an import. */
const void *import_run(Txn *txn, const ImportKind *kind, const ImportArgs *args, void *context);
