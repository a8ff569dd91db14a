/* A box-office report as a table of texts, for the screen and the command line. */
#pragma once

#include "takings/sales.h"
#include "ui/app.h"
#include "ui/widgets/selection.h"

/* The groupings of sales come first. */
enum { BOOK_OCCUPANCY = GROUPINGS, BOOK_SHIFTS, BOOK_KINDS };
enum { BOOK_COLUMNS = 8 };

typedef struct {
    int kind;
    Basis date;
    PeriodArgs period;
} BookArgs;

typedef struct {
    Row row; /* the id stays the same when the report is made again */
    const char *cells[BOOK_COLUMNS];
    const char *detail; /* more about it, or NULL */
    int percent;        /* of its bar */
    bool is_amiss, is_open_shift;
} BookLine;

typedef struct {
    const char *title;
    BookLine heading, total;
    List lines;    /* of BookLine */
    List warnings; /* texts: why the figures may not be whole, or may mislead */
    int widths[BOOK_COLUMNS];
    int text_columns; /* those after them are figures */
    bool has_bars;
} Book;

/* Such as "film" or "shifts". */
const char *books_name(int kind);

/* In `pool`; or NULL, and the Txn has the refusal. It must be a replica's. */
const Book *books_make(Txn *txn, BookArgs args, Pool *pool);

/* Takes the words of that refusal, so that the Txn can be used again. */
const char *books_refusal(Txn *txn);

/* The query that gives the same as CSV. It takes what books_query_args() returns. */
const Action *books_sheet(int kind);
SalesArgs books_query_args(BookArgs args);

/* The columns that show all of it, with bars of a fair length. */
int books_width(const Book *book);

void books_draw_line(const Book *book, const BookLine *line, Canvas *canvas, Rect row);

/* The lines in sight, the total and the warnings. A tap on a line presses PRESS_OWN. */
void books_draw(App *app, const Book *book, Selection *selection, Canvas *canvas, Rect area);
