/* The tables in their places. A floor that is larger than its room scrolls. */
#pragma once

#include "ui/stand/party_list.h"

/* What taps press. The first has the table as its subject. */
enum {
    PRESS_TABLE = PRESS_AFTER_LIST,
    PRESS_PAN_LEFT,
    PRESS_PAN_UP,
    PRESS_PAN_DOWN,
    PRESS_PAN_RIGHT,
    PRESS_AFTER_FLOOR
};

typedef struct {
    Selection cursor;
    bool follows_cursor;
    Rect sight; /* in places of the grid, counting only the lines that have a table */
    Rect area;
} FloorView;

/* `picked` has the ids of tables to mark, and may be NULL. */
void floor_view_draw(App *app, FloorView *view, const Board *board, Canvas *canvas, bool has_focus,
                     const GArray *picked);

/* Follows the arrows, the wheel and the panning keys. False when no table lies that way. */
bool floor_view_move(FloorView *view, const Board *board, Press press);

/* The place of an id in an array of them, or -1. */
int floor_view_find_pick(const GArray *picked, Id table);
