/* Turns a CSV file into the "rows" and "ignored_columns" of an import's arguments. */
#pragma once

#include "files/table.h"
#include "model/json.h"

typedef struct {
    const TableColumn *columns;
    size_t column_count;

    /* Gets NULL for an empty cell too. */
    bool (*fill)(json_t *row, const char *const *cells, GError **error);
    json_t *rows; /* sheet_read()'s own */
} Sheet;

/* Fails as table_read() does, and for a file with no rows or too many. */
bool sheet_read(Sheet sheet, const char *bytes, size_t size, json_t *args, GError **error);

/* These leave out what is NULL. The second puts a space between two cells. */
void sheet_set(json_t *row, const char *member, const char *cell);
void sheet_set_joined(json_t *row, const char *member, const char *first, const char *second);

/* Joins the cells of a date and a time of day, either of which may be NULL. */
void sheet_set_time(json_t *row, const char *member, const char *date, const char *time);

/* Fails for a row that is named "Total" and has no `number`. */
bool sheet_check_not_total(const char *number, const char *name, GError **error);
