/* How to open each screen and dialog. */
#pragma once

#include "ui/app.h"

void manage_screen_open(App *app);

/* Opens it for a manager whose site has nothing in it yet. */
void manage_screen_greet(App *app);

void shows_screen_open(App *app);
void seats_screen_open(App *app, Id id);
void stand_screen_open(App *app);
void desk_screen_open(App *app);
void night_report_screen_open(App *app);
void settings_screen_open(App *app);
void inbox_screen_open(App *app);
void door_screen_open(App *app);
void printer_screen_open(App *app);

/* The same, as a binding. */
void printer_screen_press(App *app, void *self, Press press);

/* Each turn: gives notice of a new fault of the printer. */
void printer_watch(App *app);
void shift_screen_open(App *app, void *self, Press press); /* these two can serve as bindings */
void books_screen_open(App *app, void *self, Press press);
void audit_screen_open(App *app);

/* Seats that are typed there are those of the show, which may be none. */
void find_screen_open(App *app, Id show);

/* `ticket` is the one to start on, or none. */
void order_screen_open(App *app, Id order, Id ticket);

/* Asks for a kiosk's slip or a collection code. Can serve as a binding. */
void kiosk_slip_open(App *app, void *self, Press press);

/* Says what cancelling the show would do, asks, and shows how it goes. */
void cancel_show_open(App *app, Id show);

/* The keys of the screen that is on top. */
void help_open(App *app);

/* For the basket: payment, starting with the tender that has this key; ticket types and a discount;
 * the buyer's name and contact; and a reservation. */
void pay_open(App *app, gunichar key);
void types_open(App *app);
void buyer_open(App *app);
void reserve_open(App *app);

/* Shows a sale that is final. `given` is the cash that was handed over. */
void sold_open(App *app, const Sale *sale, bool is_queued, Money given);

/* The same for tickets that were paid for before. `deed` is a constant, such as "Reprinted". If the
 * order `is_new`, any cash for it has just been taken. */
void sold_hand_over(App *app, const Sale *sale, const char *deed, bool is_new);

/* Asks for a line of text or a number, with on-screen keys. `take` returns what is wrong with
 * it, or NULL to close the dialog; it may open another. The texts must outlive it. */
typedef struct {
    const char *title, *question;
    bool is_number;
    const char *(*take)(App *app, void *owner, const char *text);
    void *owner;
    const char *text; /* to start from, which is copied; may be NULL */
} Prompt;

void prompt_open(App *app, Prompt prompt);
void prompt_open_amount(App *app, Prompt prompt); /* for a number that may have decimals */

/* From a `take` that returns NULL: asks this next instead of closing. Its `text` is then gone. */
void prompt_go_on(App *app, Prompt prompt);

/* Says something that must be read, and runs `confirmed` if the answer is yes. Without `confirmed`
 * it asks nothing. The title must outlive it; the text is copied. */
void confirm_open(App *app, const char *title, const char *text,
                  void (*confirmed)(App *app, void *owner), void *owner);

/* The QR code of a bidder's page, or with none, that of the door. */
void link_screen_open(App *app, Id bidder);
