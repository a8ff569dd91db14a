/* The form for a party, and how it is drawn. */
#pragma once

#include "ui/host.h"
#include "ui/keyboard.h"
#include "ui/line.h"

typedef enum { NAME, PHONE, SIZE, WISH, NOTES, PAGER, BLANKS } Blank;

/* What taps press: each is the first of a range. */
enum {
    PRESS_BLANK = PRESS_OWN,
    PRESS_SIZE = PRESS_BLANK + BLANKS,
    PRESS_WISH = PRESS_SIZE + PARTY_MAX_SIZE + 1
};

typedef struct {
    Host *host;
    Id party; /* none for a new one */
    Line lines[BLANKS], before[BLANKS];
    int64_t size, size_before;
    bool size_is_typed;
    Blank focus;
    Keyboard keyboard;
    Estimate quote;
    Time quoted_board; /* when the board was made that the quote goes with; 0 for no quote */
} Form;

/* Its wish among the board's, from 1; 0 for none, or for one that no table has. */
size_t form_view_wish(const Form *self, List wishes);

void form_view_draw(App *app, Form *self, Canvas *canvas, Rect area, const Binding *bindings);
