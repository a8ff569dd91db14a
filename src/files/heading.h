/* Finding columns by their headings. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    /* Headings in lower case, such as "seat|seat number". Of several in a file the first listed
     * wins. In the file only letters and digits matter, "#" stands for "no", and a remark in
     * brackets may follow. */
    const char *names;
    bool required;
    bool suffices; /* to make a header, in a file where no line has two known headings */
    bool numeric;  /* a spreadsheet may have written 12 as 12.0, which is undone */
    bool has_unit; /* which a heading such as "Price (EUR)" adds to cells that have none */
} TableColumn;

typedef struct {
    char *key;  /* all of it */
    char *stem; /* the same without its remark; NULL if it has none */
    char *unit; /* the remark, or NULL */
} Heading;

enum { HEADING_ABSENT = -1 };

/* An array of Heading for a record's cells, which the caller unrefs. */
GArray *heading_read_all(const GPtrArray *cells);

/* The place of a column, or HEADING_ABSENT. */
int heading_find(const GArray *headings, const TableColumn *column);

/* Whether a later heading is the same. */
bool heading_has_twin(const GArray *headings, int place);
