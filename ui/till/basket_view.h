/* Draws the basket. */
#pragma once

#include "ui/till/basket_quote.h"

enum { BASKET_PANEL_WIDTH = 38 };

/* As one line, and as a box that lists the seats. */
void basket_view_line(App *app, Canvas *canvas, Rect area);
void basket_view_panel(App *app, Canvas *canvas, Rect area);

/* "Stalls row F seats 7-8", or "2 tickets". It lasts for the turn. */
const char *basket_view_contents(App *app);

/* "held 7:58", or what else stands behind the basket. */
const char *basket_view_hold(App *app, Style *style);

/* The label of one of its places. */
const char *basket_view_place(App *app, int64_t place);

/* "2 adult, 1 child", and "with tax 1.20, fees 3.00" or nothing. */
const char *basket_view_types(App *app, Quote quote);
const char *basket_view_extras(App *app, Quote quote);
