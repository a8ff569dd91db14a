/* The selling screen's state, and how it is drawn. */
#pragma once

#include "ui/app.h"
#include "ui/hall/hall_view.h"

typedef struct {
    Id show, hall;
    HallView *view;      /* NULL for general admission */
    bool follows_basket; /* the cursor goes to the best seats once they are known */
} Selling;

/* NULL for general admission. */
const Plan *seats_view_plan(App *app, const Selling *self);

/* Takes up the show's new plan, and says whether it had one. */
bool seats_view_follow_plan(App *app, Selling *self);

/* The caller frees it. */
uint8_t *seats_view_paint(App *app, House house);

const char *seats_view_label(App *app, const Selling *self);
const char *seats_view_state(const App *app, uint8_t paint);

/* The first line of the area: the show, and its counts. */
void seats_view_draw_heading(App *app, House house, Canvas *canvas, Rect area);

/* The map, its legend, and a line on the seat under the cursor. */
void seats_view_draw_hall(App *app, Selling *self, House house, const uint8_t *paint,
                          Canvas *canvas, Rect area);

void seats_view_draw(App *app, void *state, Canvas *canvas, Rect area);
