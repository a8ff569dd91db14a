/* What the screens share: the replica, the link, the basket and the stack that they are on. */
#pragma once

#include "base/mailbox.h"
#include "print/spooler.h"
#include "site/site.h"
#include "ui/messages.h"
#include "ui/screen.h"
#include "ui/study.h"
#include "ui/till/basket.h"

typedef struct {
    const Replica *replica; /* read-only */
    Mailbox *requests, *news;
    Spooler *spooler;
    Scholar *scholar;
    bool ascii;

    /* More keys for every screen, with their own `self`; may be NULL. */
    const Binding *extra_bindings;
    void *extra_self;
    const char *greeting; /* may be NULL */
} AppSetup;

typedef struct {
    const Screen *screen;
    void *self;
} Layer;

/* A place that a click turns into a key. */
typedef struct {
    Rect area;
    gunichar key;
    Id subject;
} Button;

typedef struct Guard Guard;
typedef struct Kiosk Kiosk;

struct App {
    AppSetup setup;

    /* A turn of the loop reads one snapshot. These last for the turn, as does the Txn's pool. */
    Txn *txn;
    const Site *site;

    LinkState link;
    char *trouble;
    bool disk_full;
    bool turned_away;     /* the server answers, but refuses this terminal */
    ReplicaStatus status; /* its counts lag when they are very large */
    Study counts;
    Study shows[2];  /* show_filter.c keeps those to come, and all */
    int64_t backlog; /* the most that was queued since the link was last up */

    GArray *layers, *buttons;
    Id tapped; /* the subject of the button behind the present press, or none */
    Basket *basket;
    Id card_shown; /* the last payment whose outcome was shown; the replica may not say so yet */
    Guard *guard;
    Kiosk *kiosk; /* NULL on any other terminal */
    char *notice; /* stays until the next key */
    Style notice_style;
    unsigned requests_made;
    bool loading; /* a seat map is half built, so the next turn must not wait */
    bool done;
};

/* Runs the screens until the clerk quits or a signal comes. */
bool app_run(AppSetup setup, GError **error);

/* Takes over `self`, which is freed with g_free() after the screen's `close`. */
void app_open(App *app, const Screen *screen, void *self);

/* Closes the top layer, whose `self` lasts until the end of the turn. Can serve as a binding. */
void app_close(App *app, void *self, Press press);

/* Closes the layer that has this `self`, whatever has opened over it. */
void app_dismiss(App *app, const void *self);

/* Serves as the `type` of a dialog that needs no key to put it away: any character but a space
 * closes it, and goes to the screen below. */
bool app_give_way(App *app, void *self, Press press);

Layer app_top(const App *app);

/* Handles a press as if it had just been made. */
void app_press(App *app, Press press);

/* Asks the worker to run a mutation, and returns the number that its answer will carry. */
unsigned app_request(App *app, const MutationType *type, const void *args);

/* Gives the answer to a request to the basket and the screens. */
void app_deliver(App *app, unsigned number, Answer answer);

G_GNUC_PRINTF(3, 4) void app_notice(App *app, Style style, const char *format, ...);

/* While drawing: makes a click on the area press the key. */
void app_button(App *app, Rect area, gunichar key);

/* The same for a button that stands for a row, so that a tap means what was seen there. */
void app_button_for(App *app, Rect area, gunichar key, Id subject);

/* Opens a show if its map is ready. A large one takes some turns, between which the screen is
 * drawn. */
bool app_open_house(App *app, Id show, House *house);

bool app_is_online(const App *app);

/* Online, and not paused after a restore. Otherwise a till has only its allotment. */
bool app_sells_open_seats(const App *app);

/* For a binding that is unavailable before the first copy. */
const char *app_until_copied(App *app, void *self);

/* Its texts last for the turn. */
SpoolerState app_printer(const App *app);

/* For a binding that prints. */
const char *app_without_printer(App *app, void *self);

/* Formats a text that lasts for the turn. */
#define APP_TEXT(app, ...) pool_printf(txn_pool((app)->txn), __VA_ARGS__)

/* In the site's currency and zone; the texts last for the turn. */
const char *app_money(const App *app, Money amount);
const char *app_time(const App *app, Time time, const char *format);

/* What is left until then, such as "7:58", "1:07:58" or "3 days", for the turn. */
const char *app_countdown(const App *app, Time until);

/* The keys that work now: the top layer's, then those of every screen. */
typedef struct {
    const Binding *binding;
    void *self;
} BoundKey;

GArray *app_keys(const App *app, Layer layer);
