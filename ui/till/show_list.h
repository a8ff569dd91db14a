/* A list of shows to choose from, by day, by film or by search. */
#pragma once

#include "ui/till/show_filter.h"
#include "ui/widgets/line.h"
#include "ui/widgets/selection.h"

/* It starts zeroed. Where a screen's state begins with one, the functions that take a `void *`
 * serve as that screen's callbacks. */
typedef struct {
    Selection selection;
    Line search;
    ShowFilter filter;
    bool searching;
    GHashTable *matches; /* show id -> whether it matches the search */
    Rect rows;
} ShowList;

List show_list_rows(App *app, ShowList *self);
const char *show_list_hall(App *app, const Show *show);
void show_list_draw(App *app, ShowList *self, Canvas *canvas, Rect area);

/* NULL when the list is empty. */
const Show *show_list_chosen(App *app, ShowList *self);

/* The show that a key or a click opens, or NULL. It ends the search. */
const Show *show_list_take(App *app, ShowList *self, Press press);

/* For the keys below, and also Esc, which widens the list again, and 'p' for past shows. */
void show_list_press(App *app, void *state, Press press);

bool show_list_type(App *app, void *state, Press press);
void show_list_close(App *app, void *self);

#define SHOW_LIST_BINDINGS                                                                         \
    SELECTION_BINDINGS(show_list_press, "a show"),                                                 \
        {.keys = {'/'},                                                                            \
         .label = "/",                                                                             \
         .name = "Search",                                                                         \
         .help = "Search by title, hall, day or time",                                             \
         .run = show_list_press},                                                                  \
        {.keys = {'[', ']'},                                                                       \
         .label = "[ ]",                                                                           \
         .help = "List one day: the one before, or the next",                                      \
         .run = show_list_press},                                                                  \
    {                                                                                              \
        .keys = {'o'}, .label = "o", .help = "List only one film or production",                   \
        .run = show_list_press                                                                     \
    }
