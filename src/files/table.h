/* Reads CSV as people save it: with commas, semicolons, tabs or bars, a byte-order mark, a `sep=`
 * line, a title above the header, empty rows, and columns in any order beside unknown ones. */
#pragma once

#include "files/heading.h"

/* Gets one cell for each column, valid during the call: UTF-8 with its white space tidied, or NULL
 * where the file lacks the column. To stop the reading it sets `error` and returns false. */
typedef bool TableVisit(const char *const *cells, size_t line, void *context, GError **error);

/* Visits each record below the header. Fails with ERROR_INPUT or with the error of `visit`, to
 * which it adds "line 7: ". Appends the headings of unknown columns to `ignored`, if it is given,
 * which frees them. */
bool table_read(const char *bytes, size_t size, const TableColumn *columns, size_t column_count,
                TableVisit *visit, void *context, GPtrArray *ignored, GError **error);

/* A copy of UTF-8 text without white space at its ends and with single spaces inside. The caller
 * frees it. */
char *table_tidy(const char *text);

/* The size of the byte-order mark that the bytes begin with, or 0. */
size_t table_mark_size(const char *bytes, size_t size);
