/* A list of parties with a finger's room for each: the queue, or those who have left it. */
#pragma once

#include "ui/app.h"
#include "ui/stand/board.h"
#include "ui/widgets/selection.h"

/* What taps press. The first two have the party as their subject. */
enum { PRESS_PARTY = PRESS_OWN, PRESS_NEXT_STEP, PRESS_LIST_UP, PRESS_LIST_DOWN, PRESS_AFTER_LIST };

typedef struct {
    List parties;       /* of Party; those that are queued must be the board's */
    const Board *board; /* NULL leaves out the buttons */
    Selection *selection;
    bool has_focus;
    int row_height;
} PartyList;

void party_list_draw(App *app, PartyList list, Canvas *canvas, Rect area);

void party_list_scroll(Selection *selection, List parties, Press press);

#define PARTY_LIST_BINDINGS(move, what)                                                            \
    SELECTION_BINDINGS(move, what),                                                                \
    {                                                                                              \
        .keys = {PRESS_LIST_UP, PRESS_LIST_DOWN}, .run = move                                      \
    }

typedef enum { NEXT_NOTHING, NEXT_PAGE, NEXT_SEAT } NextStep;

/* What one tap does for a party. */
NextStep party_list_next_step(const Board *board, const BoardParty *party);
