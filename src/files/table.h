/* Reads CSV as people save it: with commas, semicolons, tabs or bars, a byte-order mark, a `sep=`
 * line, a title above the header, empty rows, and columns in any order beside unknown ones. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    /* Headings in lower case, such as "seat|seat number". Of several in a file the first listed
     * wins. In the file, case does not matter, and "_", "-" and "." count as spaces. */
    const char *names;
    bool required;
    bool numeric; /* a spreadsheet may have written 12 as 12.0, which is undone */
} TableColumn;

/* Gets one cell for each column, valid during the call: UTF-8 with its white space tidied, or NULL
 * where the file lacks the column. To stop the reading it sets `error` and returns false. */
typedef bool TableVisit(const char *const *cells, size_t line, void *context, GError **error);

/* Visits each record below the header. Fails with ERROR_INPUT or with the error of `visit`, to
 * which it adds "line 7: ". */
bool table_read(const char *bytes, size_t size, const TableColumn *columns, size_t column_count,
                TableVisit *visit, void *context, GError **error);

/* A copy of UTF-8 text without white space at its ends and with single spaces inside. The caller
 * frees it. */
char *table_tidy(const char *text);
