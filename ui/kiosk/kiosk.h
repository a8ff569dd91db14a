/* What a kiosk's screens share, and how to open each.
 *
 * The attract screen is at the bottom of the stack. All that a guest has told the kiosk is in the
 * layers above it, so closing those clears it. */
#pragma once

#include "kiosk/slip.h"
#include "ui/app.h"

/* `refusal` is NULL for a yes, whose JSON is `body`. Both are NULL when no answer came. */
typedef void KioskHeard(App *app, void *owner, const char *body, const Refusal *refusal);

struct Kiosk {
    Time touched_at; /* by clock_steady() */
    Time idle_left;  /* while it asks whether anyone is there; else 0 */
    unsigned awaited;
    KioskHeard *heard;
    void *owner;
};

/* Opens the attract screen, and switches off the signals that a keyboard can send. */
void kiosk_start(App *app);

/* Once a turn, before the keys. */
void kiosk_tick(App *app);

/* Sees every press first, and says whether it keeps it from the screens. */
bool kiosk_press(App *app);

/* Until the answer comes, no key works and the kiosk is not idle. */
void kiosk_send(App *app, const MutationType *type, const void *args, KioskHeard *heard,
                void *owner);
void kiosk_hear(App *app, unsigned request, Answer answer);

/* Goes back to the attract screen. Can serve as a binding. */
void kiosk_finish(App *app, void *self, Press press);

void kiosk_attract_open(App *app);
void kiosk_staff_open(App *app);
void kiosk_join_open(App *app);
void kiosk_lots_open(App *app);
void kiosk_shows_open(App *app);
void kiosk_collect_open(App *app);

bool kiosk_has_lots(App *app);
bool kiosk_has_shows(App *app);

/* Pays for a hold. The code is copied. */
void kiosk_pay_open(App *app, Id alias, const char *code);

/* For the attract screen: takes up a payment that an earlier run or guest has left. */
void kiosk_pay_take_up(App *app);

/* These end the guest's visit by printing or showing. The first takes an order's code, and returns
 * why it has no tickets to hand over, or NULL. */
const char *kiosk_hand_over_tickets(App *app, const char *code);
void kiosk_hand_over_slip(App *app, const KioskSlip *slip);

/* Something to be read. The texts are copied. */
typedef struct {
    const char *title;
    Style style;
    const char *headline;
    const char *figure; /* in large digits; may be NULL */
    const char *text;

    /* With `go_on`, the guest may also go back; without, the visit ends here. */
    const char *button;
    void (*go_on)(App *app, void *owner);
    void *owner;
} KioskWord;

void kiosk_tell(App *app, KioskWord word);

typedef enum { ASK_NAME, ASK_CODE, ASK_NUMBER, ASK_AMOUNT, ASK_PHONE, ASK_PIN } AskKind;

/* One line, typed on large keys. The constant texts must outlive it; `hint` and `text` are copied,
 * and may be NULL. `take` returns what is wrong, or NULL once it has gone on. */
typedef struct {
    const char *title, *question, *hint, *text;
    AskKind kind;
    const char *(*take)(App *app, void *owner, const char *text);
    void *owner;
} KioskQuestion;

void kiosk_ask(App *app, KioskQuestion question);
