/* A dialog of blanks, one line each, that ends in a request. */
#pragma once

#include "ui/asking.h"
#include "ui/widgets/keyboard.h"
#include "ui/widgets/line.h"

enum { FORM_MOST_BLANKS = 14 };

/* What taps press: the first of a range for the blanks, and the first that a type may use. */
enum { FORM_PRESS_BLANK = PRESS_OWN, FORM_PRESS_OWN = FORM_PRESS_BLANK + FORM_MOST_BLANKS };

typedef struct Form Form;

/* Draws in a row that is as high as a tile. */
typedef void FormPart(App *app, Form *form, Canvas *canvas, Rect row);

typedef struct {
    const char *label, *hint;   /* all of a form's blanks have a hint, or none has */
    const char *const *choices; /* that the arrows and taps go through, ending in NULL; or NULL */
    bool is_wide;               /* has its line to itself */
    bool is_open;               /* takes typing beside its choices */
    bool is_secret;
    bool is_name;   /* as the first blank, has the on-screen keys start each word with a capital */
    FormPart *draw; /* for one that is a row of tiles, which takes no typing; or NULL */
} FormBlank;

typedef struct {
    const FormBlank *blanks;
    int count;

    /* Calls asking_send(), unless `wrong` has been set by then. */
    void (*send)(App *app, Form *form);

    bool works_offline; /* its `send` sets what `asking` awaits by itself */

    /* These may be NULL. The first gets each press before the form, and says whether it took it. */
    bool (*take)(App *app, Form *form, Press press);
    void (*turn)(App *app, Form *form, bool backward); /* for Left and Right, in every blank */
    FormPart *draw_foot;                               /* beside the buttons */
} FormType;

struct Form {
    const FormType *type;
    const char *title;
    Asking *asking;
    Id subject; /* what it edits, or none */
    Line lines[FORM_MOST_BLANKS], before[FORM_MOST_BLANKS];
    int focus;
    bool is_touched; /* for `take` to set; any press that it leaves to the form clears it */
    void *owner;
    Keyboard keyboard;
    const char *wrong; /* for the turn */
};

/* `texts` has one for each blank, which may be NULL. form_open() takes the form over. */
Form *form_new(const FormType *type, const char *title, Asking *asking, Id subject,
               const char *const *texts);
void form_open(App *app, Form *form);

/* Sets `wrong` and the focus, unless an earlier blank was wrong. */
void form_object(Form *form, int blank, const char *wrong);

/* A blank's value. In an edit, one that is as it was gives NULL or INT_NONE, so that another
 * clerk's change to it stands. An empty number gives `empty`. */
const char *form_text(Form *form, int blank);
int64_t form_number(Form *form, int blank, int64_t empty);
Money form_amount(App *app, Form *form, int blank, Money empty);

/* Which of its choices a blank has, from 1; 0 for one that is as it was. */
unsigned form_choice(Form *form, int blank);

/* Objects to a blank that is empty. */
void form_require(App *app, Form *form, int blank);
