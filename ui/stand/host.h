/* What the host stand's screens and dialogs share, and how to open each. */
#pragma once

#include "ui/asking.h"
#include "ui/stand/deeds.h"
#include "ui/stand/floor_view.h"
#include "waitlist/party.h"

typedef struct {
    Board board;
    Deeds deeds;
    Selection selection;
    FloorView floor;
    bool on_floor; /* the arrows move among the tables */
    Id arriving;   /* a new party, to be chosen when it shows */
    Id overruled;  /* the newest inbox item that has been seen */
    bool has_swept;
    Asking asking; /* for the form that was sent last */

    /* For the party in the form, and when the board was made that it goes with; 0 for no quote. */
    Estimate quote;
    Time quoted_board;
} Host;

/* Valid for the turn. */
const Board *host_board(App *app, Host *host);

/* Asks for a mutation that party_undo takes back as this step. `verb` is as in "Seated Okafor". */
void host_step(App *app, Host *host, const Party *party, Step step, const char *verb, Move move);

/* These use what is kept or suggested for the party, if `at` names no table. */
void host_page(App *app, Host *host, const Party *party, TableArgs at);
void host_seat(App *app, Host *host, const Party *party, TableArgs at);
void host_move(App *app, Host *host, const Party *party, TableArgs at);

void host_walk_in(App *app, Host *host, int64_t size, TableArgs at);

/* Makes a table free, cleaning or blocked, if it is still as it was seen. */
void host_turn(App *app, Host *host, const DiningTable *seen, DiningState state);

/* The list beside the floor. `picked` is as for floor_view_draw(). */
void host_view_draw(App *app, Host *host, Canvas *canvas, Rect area, int row_height,
                    const GArray *picked);

/* Draws at the foot of the area, and returns the lines that it took. Its button presses 'k'. */
int host_banner_draw(App *app, Host *host, Canvas *canvas, Rect area);
void host_banner_settle(App *app, void *host, Press press);

void party_dialog_open(App *app, Host *host, const Party *party);
void table_dialog_open(App *app, Host *host, const BoardTable *table);
void tonight_screen_open(App *app, Host *host);

/* Asks before a table is taken from the party that it is kept for. */
void table_dialog_ask_to_take(App *app, const BoardTable *table,
                              void (*confirmed)(App *app, void *owner), void *owner);

/* Edits a party, or with NULL adds one. */
void party_form_open(App *app, Host *host, const Party *given);

/* Has the host choose tables for a party, and then hands them to `use`. */
typedef struct {
    const char *verb;
    void (*use)(App *app, Host *host, const Party *party, TableArgs at);
} TableUse;

void pick_screen_open(App *app, Host *host, const Party *party, TableUse use);
