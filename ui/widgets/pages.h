/* An index of any length, read one screenful at a time. Scans only go forward, so the way back is
 * the trail of pages that were turned. */
#pragma once

#include "ui/app.h"
#include "ui/widgets/selection.h"

typedef struct {
    const Index *index;
    Place start;
    GArray *trail;       /* of Place */
    Selection selection; /* its `shown` is the length of a page */
    bool has_more;

    /* A few rows of the same table that go above the first page. May be NULL. */
    List (*heading)(App *app);
} Pages;

/* Starts afresh on an index. A zeroed one may be started; pages_clear() frees what it holds. */
void pages_start(Pages *pages, const Index *index, List (*heading)(App *app));
void pages_clear(Pages *pages);

/* The present page, for the turn. */
List pages_rows(App *app, Pages *pages);

/* NULL when there are no rows. */
const void *pages_chosen(App *app, Pages *pages);

/* Chooses the row that was tapped, if one was, and gives NULL if it has gone. */
const void *pages_aim(App *app, Pages *pages);

/* Turns to the page that starts with a row. */
void pages_turn_to(Pages *pages, const void *row);

void pages_move(App *app, Pages *pages, Press press);

/* Buttons for the pages before and after, if there are any, that end at column `right`. */
void pages_draw_buttons(App *app, const Pages *pages, Canvas *canvas, int right, int y);

#define PAGES_BINDINGS(move, what)                                                                 \
    {.keys = {PRESS_UP, PRESS_DOWN, PRESS_WHEEL_UP, PRESS_WHEEL_DOWN},                             \
     .label = "Up Down",                                                                           \
     .help = "Choose " what "; PgUp, PgDn and Home turn pages",                                    \
     .run = move},                                                                                 \
    {                                                                                              \
        .keys = {PRESS_PAGE_UP, PRESS_PAGE_DOWN, PRESS_HOME}, .run = move                          \
    }
