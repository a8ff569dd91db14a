/* What the rules of all imports share. A file arrives as its cells, since only the site knows the
 * currency and the zone that they are in. */
#pragma once

#include "base/amount.h"
#include "model/action.h"
#include "model/json.h"

enum { IMPORT_MAX_ROWS = 10000, IMPORT_MAX_CELL = 4000 /* characters */ };
enum { IMPORT_MAX_IGNORED = 20, IMPORT_MAX_PREVIEW = 5 };

/* The start of an import's arguments. */
typedef struct {
    bool dry_run;
    bool allow_repeats; /* of a lot's title or a bidder's name, in rows that have no number */
    List rows;
    List ignored_columns;
} ImportArgs;

#define IMPORT_FIELDS(row_shape)                                                                   \
    FIELD(ImportArgs, dry_run, BOOL),                                                              \
        FIELD(ImportArgs, rows, LIST, .shape = &row_shape, .required = true, .min = 1,             \
              .max = IMPORT_MAX_ROWS),                                                             \
        FIELD(ImportArgs, ignored_columns, LIST, .max = IMPORT_MAX_IGNORED)
#define IMPORT_LINE(Type) FIELD(Type, line, INT, .required = true, .min = 1, .max = INT32_MAX)
#define IMPORT_CELL(Type, member, ...)                                                             \
    FIELD(Type, member, TEXT, .max = IMPORT_MAX_CELL, __VA_ARGS__)

typedef struct {
    int64_t count;
    const char *numbers; /* such as "1-40, 45", or the first and last day */
    List preview;        /* the first rows as they were read, in words */
    List ignored_columns;
    int64_t skipped; /* for being there already */
    List warnings;
} Imported;

extern const Shape imported_shape;

/* One row on its way to the arguments of the mutation that would make it. */
typedef struct {
    Txn *txn;
    int64_t line;
    json_t *members;
} ImportRow;

/* Refuses with the line, the column, the cell and then these words. Returns false. */
bool import_refuse_cell(const ImportRow *row, const char *column, const char *cell,
                        const char *words);

/* These do nothing for a NULL cell, and return false after refusing. */
void import_add_text(const ImportRow *row, const char *column, const char *cell);
bool import_add_money(const ImportRow *row, const char *column, const char *cell, DecimalMark mark);
bool import_check_currency(const ImportRow *row, const char *cell);

/* The members as that mutation's arguments, or NULL after refusing. */
void *import_draft(const ImportRow *row, const MutationType *create);

/* Rising, so that rows which are made together list in the order in which they were made. */
const Id *import_new_ids(Txn *txn, size_t count);

/* Ends a rule with its result. A dry run takes the edits back, and answers 200 with the result's
 * fields and the code "dry_run". */
const void *import_finish(Txn *txn, bool is_dry_run, const Shape *shape, const void *result);

/* Such as "Importing 12 lots". */
const char *import_describe(Txn *txn, const ImportArgs *args, const char *noun);
