/* How a kiosk's screens are drawn. They have the whole window. */
#pragma once

#include "ui/frame.h"
#include "ui/kiosk/kiosk.h"
#include "ui/widgets/tile.h"

enum { KIOSK_MIN_WIDTH = 56, KIOSK_LIST_ROWS = 9 };

/* The key of a step that cannot be taken back. Its button is not where Next was, so neither a
 * double tap nor a scanner's second line end takes it. */
#define KIOSK_YES 'y'

/* A binding's `unavailable` returns this to have no button either. */
#define KIOSK_HIDDEN ""

#define KIOSK_BACK                                                                                 \
    {                                                                                              \
        .keys = {PRESS_ESCAPE}, .tile = "Back", .run = app_close                                   \
    }

/* Of a button in this window. */
int kiosk_view_tile_height(const Canvas *canvas);

/* Draws the title, the notice and a button along the foot for each of the top screen's bindings
 * that has a `tile`. Returns the room that is left. */
Rect kiosk_view_frame(App *app, Canvas *canvas, const char *title);

/* Writes at the top of the room, centred if it is one line, and takes that and `gap` lines off. */
void kiosk_view_say(Canvas *canvas, Rect *room, Style style, const char *text, int gap);

/* Takes lines off the top of the room, and returns them. */
Rect kiosk_view_take(Rect *room, int lines);

/* Over any screen: asks whether anyone is there, or says that the kiosk is waiting. */
void kiosk_view_overlay(App *app, Canvas *canvas);

/* Pages of large buttons, one for each row. */
typedef struct {
    size_t first, shown;
    bool has_more;
    Id ids[KIOSK_LIST_ROWS]; /* as they were drawn */
} KioskList;

typedef struct {
    const char *left, *right;
    bool is_dim;
} KioskLine;

void kiosk_list_draw(App *app, KioskList *list, List rows,
                     KioskLine (*line_of)(App *app, const void *row), Canvas *canvas, Rect room);

/* The row behind a press of KIOSK_LIST_BINDINGS, or none. */
Id kiosk_list_chosen(const KioskList *list, Press press);

/* For the bindings. The screen's `self` must start with its KioskList. */
void kiosk_list_turn(App *app, void *self, Press press);
const char *kiosk_list_at_start(App *app, void *self);
const char *kiosk_list_at_end(App *app, void *self);

#define KIOSK_PAGE_BINDINGS                                                                        \
    {.keys = {PRESS_PAGE_UP, PRESS_UP, PRESS_WHEEL_UP},                                            \
     .tile = "Previous",                                                                           \
     .run = kiosk_list_turn,                                                                       \
     .unavailable = kiosk_list_at_start},                                                          \
    {                                                                                              \
        .keys = {PRESS_PAGE_DOWN, PRESS_DOWN, PRESS_WHEEL_DOWN}, .tile = "More",                   \
        .run = kiosk_list_turn, .unavailable = kiosk_list_at_end                                   \
    }

#define KIOSK_LIST_BINDINGS(choose)                                                                \
    {.keys = {'1'}, .through = '0' + KIOSK_LIST_ROWS, .run = choose}, KIOSK_PAGE_BINDINGS
