/* Follows a payment on the reader. It stays, however idle, until the outcome is known. */

#include "kiosk/kiosk.h"
#include "kiosk/pickup.h"
#include "ui/kiosk/kiosk_view.h"
#include "ui/unseen_cards.h"

#include <sodium.h>

enum { CODE_SIZE = 24 };

typedef struct {
    Id alias;
    char code[CODE_SIZE]; /* empty for a payment that was taken up */
    bool is_refused;
} Payer;

typedef enum { PAY_WAKING, PAY_WAITING, PAY_DECLINED, PAY_UNKNOWN, PAY_FAILED, PAY_PAID } PayStage;

static const Card *card_of(App *app, const Payer *self)
{
    return unseen_cards_of(app, self->alias);
}

/* With an empty queue the replica has all that came of the request. */
static PayStage stage_of(App *app, const Payer *self)
{
    const Card *card = card_of(app, self);
    const Order *order = txn_get(app->txn, &order_table, self->alias);
    if ((card && card->sold_at) || (order && order->state == ORDER_SOLD))
        return PAY_PAID;
    if (card ? !card_is_open(card) : self->is_refused)
        return PAY_FAILED;
    if (!app_is_online(app) || (card && card->trouble))
        return PAY_UNKNOWN;
    if (!card)
        return app->kiosk->awaited || !queue_is_empty(app->txn) ? PAY_WAKING : PAY_FAILED;
    return card->state == CARD_STARTING   ? PAY_WAKING
           : card->state == CARD_DECLINED ? PAY_DECLINED
                                          : PAY_WAITING;
}

static void draw(App *app, void *state, Canvas *canvas, Rect area G_GNUC_UNUSED)
{
    static const struct {
        Style style;
        const char *headline, *advice;
    } stages[] = {
        [PAY_WAKING] = {STYLE_STRONG, "Getting ready", ""},
        [PAY_WAITING] = {STYLE_GOOD, "Tap, insert or swipe your card", "Follow the card reader."},
        [PAY_DECLINED] = {STYLE_BAD, "The card was declined", "Nothing has been charged."},
        [PAY_UNKNOWN] = {STYLE_WARNING, "We do not know yet whether you have paid",
                         "Please wait, and do not pay again. If you cannot wait, take a photo of "
                         "this screen to the box office."},
        [PAY_FAILED] = {STYLE_BAD, "Not paid", "Nothing has been charged."},
        [PAY_PAID] = {STYLE_GOOD, "Paid",
                      "If your tickets do not come, collect them with your code, or ask at the "
                      "box office."},
    };
    const Payer *self = state;
    const Card *card = card_of(app, self);
    PayStage stage = stage_of(app, self);
    Rect room = kiosk_view_frame(app, canvas, "Payment");
    kiosk_view_take(&room, room.height / 5);
    kiosk_view_say(canvas, &room, STYLE_STRONG, card ? app_money(app, card->amount) : "", 1);
    kiosk_view_say(canvas, &room, stages[stage].style, stages[stage].headline, 1);
    kiosk_view_say(canvas, &room, STYLE_PLAIN, stages[stage].advice, 2);
    if (*self->code && stage != PAY_FAILED)
        kiosk_view_say(canvas, &room, STYLE_ACCENT,
                       APP_TEXT(app, "Your order's code: %s", self->code), 0);
}

static bool follow(App *app, void *state)
{
    const Payer *self = state;
    PayStage stage = stage_of(app, self);
    if (stage == PAY_PAID && *self->code &&
        pickup_open(app->txn, self->code)->state == PICKUP_READY)
        kiosk_hand_over_tickets(app, self->code);
    return stage < PAY_FAILED;
}

static void hear_step(App *app, void *self G_GNUC_UNUSED, const char *body G_GNUC_UNUSED,
                      const Refusal *refusal)
{
    if (refusal)
        app_notice(app, STYLE_BAD, "%s", refusal->detail);
}

static void hear_start(App *app, void *self, const char *body, const Refusal *refusal)
{
    ((Payer *)self)->is_refused = refusal;
    hear_step(app, self, body, refusal);
}

static void step(App *app, void *self, Press press)
{
    kiosk_send(app, press.key == 'r' ? &kiosk_retry : &kiosk_cancel,
               &(ById){card_of(app, self)->row.id}, hear_step, self);
}

static const char *unless_open(App *app, void *self)
{
    return card_of(app, self) && stage_of(app, self) <= PAY_DECLINED ? NULL : KIOSK_HIDDEN;
}

static const char *unless_declined(App *app, void *self)
{
    return stage_of(app, self) == PAY_DECLINED ? NULL : KIOSK_HIDDEN;
}

static const char *while_running(App *app, void *self)
{
    return stage_of(app, self) >= PAY_UNKNOWN ? NULL : KIOSK_HIDDEN;
}

/* The hold of a payment that failed goes; one that may be paid for stays. */
static void close_pay(App *app, void *state)
{
    Payer *self = state;
    if (stage_of(app, self) == PAY_FAILED)
        app_request(app, &kiosk_release, &(ById){self->alias});
    const Card *card = app->done ? NULL : card_of(app, self);
    if (card && !card_is_open(card))
        unseen_cards_see(app, card);
    sodium_memzero(self->code, sizeof self->code);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ESCAPE}, .tile = "Cancel", .run = step, .unavailable = unless_open},
    {.keys = {'r'}, .tile = "Try another card", .run = step, .unavailable = unless_declined},
    {.keys = {PRESS_ENTER}, .tile = "Finish", .run = kiosk_finish, .unavailable = while_running},
    {.keys = {0}},
};

static const Screen screen = {
    .is_bare = true, .bindings = bindings, .draw = draw, .follow = follow, .close = close_pay};

static Payer *open_pay(App *app, Id alias)
{
    Payer *self = g_memdup2(&(Payer){.alias = alias}, sizeof *self);
    app_open(app, &screen, self);
    return self;
}

void kiosk_pay_open(App *app, Id alias, const char *code)
{
    Payer *self = open_pay(app, alias);
    g_strlcpy(self->code, code ? code : "", sizeof self->code);
    kiosk_send(app, &kiosk_pay, &(ById){alias}, hear_start, self);
}

void kiosk_pay_take_up(App *app)
{
    const Card *card = app_is_online(app) ? unseen_cards_first(app) : NULL;
    if (!card || card->trouble)
        return;
    if (card_is_open(card) || card->sold_at)
        open_pay(app, card->order_id);
    else
        unseen_cards_see(app, card);
}
