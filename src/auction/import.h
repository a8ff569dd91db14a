/* Importing lots and bidders, all or none. A file arrives as its cells, since only the site knows
 * the currency and the zone that they are in. */
#pragma once

#include "auction/rows.h"
#include "model/json.h"

enum { IMPORT_MAX_CELL = 4000 /* characters */, IMPORT_MAX_IGNORED = 20 };

extern const MutationType lot_import, bidder_import;

/* The start of their arguments. */
typedef struct {
    bool dry_run;
    bool allow_repeats; /* of a title or a name, in rows that have no number */
    List rows;
    List ignored_columns;
} ImportArgs;

#define IMPORT_FIELDS(row_shape)                                                                   \
    FIELD(ImportArgs, dry_run, BOOL), FIELD(ImportArgs, allow_repeats, BOOL),                      \
        FIELD(ImportArgs, rows, LIST, .shape = &row_shape, .required = true, .min = 1,             \
              .max = LOTS_AT_ONCE),                                                                \
        FIELD(ImportArgs, ignored_columns, LIST, .max = IMPORT_MAX_IGNORED)
#define IMPORT_LINE(Type) FIELD(Type, line, INT, .required = true, .min = 1, .max = INT32_MAX)
#define IMPORT_CELL(Type, member, ...)                                                             \
    FIELD(Type, member, TEXT, .max = IMPORT_MAX_CELL, __VA_ARGS__)

typedef struct {
    int64_t count;
    const char *numbers; /* such as "1-40, 45" */
    List preview;        /* the first rows as they were read, in words */
    List ignored_columns;
} Imported;

extern const Shape imported_shape;

/* One row on its way to the arguments of lot.create or bidder.create. */
typedef struct {
    Txn *txn;
    int64_t line;
    json_t *members;
} ImportRow;

/* Refuses with the line, the column, the cell and then these words. Returns false. */
bool import_refuse_cell(const ImportRow *row, const char *column, const char *cell,
                        const char *words);

/* Reads a lot's number or a paddle, or returns false after refusing. */
bool import_read_number(const ImportRow *row, const char *column, const char *cell,
                        int64_t *number);

/* These add a member, unless the cell is NULL. The second returns false after refusing. */
void import_add_text(const ImportRow *row, const char *column, const char *cell);
bool import_add_number(const ImportRow *row, const char *column, const char *cell);

/* What people know a lot or a bidder by. */
typedef struct {
    int64_t number; /* INT_NONE until it is given one */
    const char *name;
    bool is_past; /* so that its number is free */
} ImportLabel;

typedef struct {
    const MutationType *create; /* whose bounds hold for each row */
    const char *number_noun;
    const Index *present; /* has at least the rows that are not past */
    ImportLabel (*label)(const void *stored);

    /* Fills in the members from an item of `rows`, or returns false after refusing. */
    bool (*read)(ImportRow *row, const void *cells, void *context);
    const void *(*store)(Txn *txn, const void *draft);
    const char *(*describe)(Txn *txn, const void *stored);
} ImportKind;

/* The rule of an import. */
const void *import_run(Txn *txn, const ImportKind *kind, const ImportArgs *args, void *context);

/* Such as "Importing 12 lots". */
const char *import_describe(Txn *txn, const ImportArgs *args, const char *noun);
