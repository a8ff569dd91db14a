/* The chosen row of a list. It follows its item when the list changes. */
#pragma once

#include "model/table.h"
#include "ui/paint/tty.h"

typedef struct {
    Id id;
    size_t index;
    size_t top;   /* the first item in sight */
    size_t shown; /* how many fit */
} Selection;

/* The chosen one of a list of rows, or NULL when it is empty. If the item has gone, the one that
 * took its place is chosen. */
const void *selection_find(Selection *selection, List rows);

/* Chooses the row that was tapped, and gives NULL if it has gone. With none, it is as above. */
const void *selection_aim(Selection *selection, List rows, Id tapped);

void selection_choose(Selection *selection, List rows, size_t index);

bool selection_goes_up(Press press);

/* Whether the press leads off the rows, where they are one page of a longer list. */
bool selection_would_leave(const Selection *selection, List rows, Press press);

/* Follows the arrows, the page keys, Home, End and the wheel. */
void selection_move(Selection *selection, List rows, Press press);

/* The same, unless a row was tapped, which it then chooses. */
void selection_steer(Selection *selection, List rows, Press press, Id tapped);

/* Chooses the row under a click, where they are drawn one to a line. False if there is none. */
bool selection_click(Selection *selection, List rows, Rect area, Press click);

/* Scrolls so that the chosen row is among the `shown` that fit. Returns the index after the last in
 * sight. */
size_t selection_reveal(Selection *selection, List rows, size_t shown);

/* The same for things that are not rows: returns the new first of `all`. -1 wants none in sight. */
int selection_scroll(int first, int shown, int all, int wanted);

#define SELECTION_BINDINGS(move, what)                                                             \
    {.keys = {PRESS_UP, PRESS_DOWN, PRESS_WHEEL_UP, PRESS_WHEEL_DOWN},                             \
     .label = "Up Down",                                                                           \
     .help = "Choose " what,                                                                       \
     .run = move},                                                                                 \
    {                                                                                              \
        .keys = {PRESS_PAGE_UP, PRESS_PAGE_DOWN, PRESS_HOME, PRESS_END}, .label = "PgUp PgDn",     \
        .help = "Move a page; Home and End go to the ends", .run = move                            \
    }
