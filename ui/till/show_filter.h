/* Narrowing the list of shows to a day and a film. */
#pragma once

#include "ui/app.h"

typedef struct {
    Time day;      /* the start of a business day, or 0 for all */
    Id production; /* or none for all */
    bool with_past;
} ShowFilter;

/* Earliest first. */
List show_filter_list(App *app, const ShowFilter *filter);

/* The day of the first of these shows from `edge` on, or of the last before it; or 0. */
Time show_filter_nearest_day(const App *app, List shows, Time edge, bool later);

/* Goes to the nearest day that has shows. Before the first day come all days. */
void show_filter_turn_day(App *app, ShowFilter *filter, bool later);

/* A line of buttons, which press '[', ']' and 'o'. */
void show_filter_draw(App *app, const ShowFilter *filter, Canvas *canvas, int y);

/* "Today" or "Sat 2 Jan". */
const char *show_filter_day_name(App *app, Time time);

/* Lists the films of the filter's day, and sets the one that is chosen. The filter must outlive it.
 */
void films_screen_open(App *app, ShowFilter *filter);
