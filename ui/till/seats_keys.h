/* Getting about on a seat map. A screen that has these keys has a state that begins with a Selling.
 */
#pragma once

#include "ui/till/seats_view.h"

/* The seat that Space or a click means, or -1. In an overview it zooms in instead. */
int32_t seats_keys_aim(Selling *self, Press press);

/* Serves as the screen's `type`: a press that was aimed at an old plan does nothing. */
bool seats_keys_are_outdated(App *app, void *self, Press press);

const char *seats_keys_why_not(App *app, void *self);
void seats_keys_move(App *app, void *state, Press press);
void seats_keys_next_section(App *app, void *state, Press press);
void seats_keys_zoom(App *app, void *state, Press press);
void seats_keys_find(App *app, void *self, Press press);

#define SEATS_BINDINGS                                                                             \
    {.keys = {'+', '='},                                                                           \
     .label = "+",                                                                                 \
     .name = "In",                                                                                 \
     .help = "Zoom in",                                                                            \
     .run = seats_keys_zoom,                                                                       \
     .unavailable = seats_keys_why_not},                                                           \
        {.keys = {'-'},                                                                            \
         .label = "-",                                                                             \
         .name = "Out",                                                                            \
         .help = "Zoom out",                                                                       \
         .run = seats_keys_zoom,                                                                   \
         .unavailable = seats_keys_why_not},                                                       \
        {.keys = {'/', 'g'},                                                                       \
         .label = "/",                                                                             \
         .name = "Find",                                                                           \
         .help = "Go to a seat by its label",                                                      \
         .run = seats_keys_find,                                                                   \
         .unavailable = seats_keys_why_not},                                                       \
        {.keys = {PRESS_TAB, PRESS_BACK_TAB},                                                      \
         .label = "Tab",                                                                           \
         .name = "Section",                                                                        \
         .help = "Go to the next section; Shift-Tab goes back",                                    \
         .run = seats_keys_next_section,                                                           \
         .unavailable = seats_keys_why_not},                                                       \
        {.keys = {PRESS_UP},                                                                       \
         .through = PRESS_END,                                                                     \
         .label = "Arrows",                                                                        \
         .help = "Move; PgUp, PgDn, Home and End go ten steps",                                    \
         .run = seats_keys_move,                                                                   \
         .unavailable = seats_keys_why_not},                                                       \
    {                                                                                              \
        .keys = {PRESS_WHEEL_UP, PRESS_WHEEL_DOWN}, .run = seats_keys_move,                        \
        .unavailable = seats_keys_why_not                                                          \
    }
