/* A dialog of blanks, one line each, that ends in a request to the server. */
#pragma once

#include "ui/desk.h"
#include "ui/keyboard.h"

enum { DESK_FORM_MOST_BLANKS = 11 };

typedef struct {
    const char *label, *hint;
    bool is_wide;           /* has its line to itself */
    const char *choices[2]; /* of a switch, whose text is one of them */
} DeskBlank;

typedef struct DeskForm DeskForm;

typedef struct {
    const DeskBlank *blanks;
    int count;

    /* Calls desk_ask(), unless `wrong` has been set by then. */
    void (*send)(App *app, DeskForm *form);
} DeskFormType;

struct DeskForm {
    const DeskFormType *type;
    const char *title;
    Desk *desk;
    Id subject; /* what it edits, or none */
    Line lines[DESK_FORM_MOST_BLANKS], before[DESK_FORM_MOST_BLANKS];
    int focus;
    Keyboard keyboard;
    const char *wrong; /* for the turn */
};

/* `texts` has one for each blank, which may be NULL. desk_form_open() takes the form over. */
DeskForm *desk_form_new(const DeskFormType *type, const char *title, Desk *desk, Id subject,
                        const char *const *texts);
void desk_form_open(App *app, DeskForm *form);

/* Sets `wrong` and the focus, unless an earlier blank was wrong. */
void desk_form_object(DeskForm *form, int blank, const char *wrong);

/* A blank's value. In an edit, one that is as it was gives NULL or INT_NONE, so that another
 * clerk's change to it stands. An empty number gives `empty`. */
const char *desk_form_text(DeskForm *form, int blank);
int64_t desk_form_number(DeskForm *form, int blank, int64_t empty);
Money desk_form_amount(App *app, DeskForm *form, int blank, Money empty);

/* 1 or 2 for the sides of a switch; 0 for one that is as it was. */
unsigned desk_form_choice(DeskForm *form, int blank);

/* Objects to a blank that is empty. */
void desk_form_require(App *app, DeskForm *form, int blank);
