#include "ui/till/dialog_card.h"

#include "ui/frame.h"
#include "ui/guard.h"
#include "ui/screens.h"
#include "ui/unseen_cards.h"

enum { WIDTH = 62, HEIGHT = 12 };

typedef struct {
    Id order;
    unsigned request; /* the charge, until it is refused or its answer is lost */
    char *refusal;
    bool took_parts; /* by other tenders */
} Charging;

typedef struct {
    Style style;
    const char *headline, *advice;
} Standing;

static const Card *card_of(App *app, const Charging *self)
{
    return unseen_cards_of(app, self->order);
}

static Standing not_paid(App *app, const Charging *self, const char *why)
{
    return (Standing){STYLE_BAD, "Not paid",
                      APP_TEXT(app, "%s Nothing is charged; an approval is cancelled by itself.%s",
                               why,
                               self->took_parts ? " Give back what was paid another way." : "")};
}

static Standing unknown(App *app, const char *why)
{
    return (Standing){STYLE_WARNING, "The outcome is not known yet",
                      APP_TEXT(app,
                               "%s. Give out no tickets and take no other money for this. If "
                               "the card is approved, the tickets appear here.",
                               why)};
}

static Standing standing_of(App *app, const Charging *self, const Card *card)
{
    if (card && card->sold_at)
        return (Standing){STYLE_GOOD, "Approved", ""};
    if (card && !card_is_open(card))
        return not_paid(app, self, APP_TEXT(app, "%s.", card->reason));
    if (!card && self->refusal)
        return not_paid(app, self, self->refusal);
    if (!app_is_online(app))
        return unknown(app, "The server cannot be reached");
    if (!card && !self->request)
        return unknown(app, "The server did not answer");
    if (card && card->trouble)
        return unknown(app, card->trouble);
    if (!card || card->state == CARD_STARTING)
        return (Standing){STYLE_STRONG, "Waking the reader", ""};
    if (card->state == CARD_DECLINED)
        return (Standing){STYLE_BAD, card->reason,
                          "Try another card, or cancel to take another tender."};
    return (Standing){STYLE_GOOD, "Present card", "Ask the guest to tap, insert or swipe."};
}

static bool can_cancel(App *app, const Card *card)
{
    return card && card_is_open(card) && app_is_online(app);
}

static const char *why_not_retry(App *app, void *self)
{
    const Card *card = card_of(app, self);
    return can_cancel(app, card) && card->state == CARD_DECLINED
               ? NULL
               : "That is for after a card is declined.";
}

static void draw(App *app, void *self, Canvas *canvas, Rect area)
{
    const Card *card = card_of(app, self);
    Standing standing = standing_of(app, self, card);
    Rect inside = frame_dialog(canvas, area, WIDTH, HEIGHT, "Card reader");
    int x = inside.x, y = inside.y;
    if (card)
        frame_text_centre(canvas, (Rect){x, y + 1, WIDTH, 1}, STYLE_STRONG,
                          app_money(app, card->amount));
    frame_text_centre(canvas, (Rect){x, y + 3, WIDTH, 1}, standing.style, standing.headline);
    if (g_utf8_strlen(standing.advice, -1) <= WIDTH)
        frame_text_centre(canvas, (Rect){x, y + 5, WIDTH, 1}, STYLE_PLAIN, standing.advice);
    else
        canvas_paragraph(canvas, (Rect){x, y + 5, WIDTH, 4}, STYLE_PLAIN, standing.advice);
    if (!why_not_retry(app, self))
        x += frame_button(app, canvas, x, y + 10, "Enter  Try again", PRESS_ENTER) + 1;
    frame_button(app, canvas, x, y + 10, can_cancel(app, card) ? "Esc  Cancel" : "Esc  Back",
                 PRESS_ESCAPE);
}

static void retry(App *app, void *self, Press press G_GNUC_UNUSED)
{
    app_request(app, &card_retry, &(ById){card_of(app, self)->row.id});
}

static void leave(App *app, void *state, Press press)
{
    const Charging *self = state;
    const Card *card = card_of(app, self);
    if (can_cancel(app, card)) {
        app_request(app, &card_cancel, &(ById){card->row.id});
        return;
    }
    if (!card && self->request && app_is_online(app))
        return;
    if (card && !card_is_open(card) && !card->sold_at)
        unseen_cards_see(app, card);
    app_close(app, state, press);
    if (app->basket->is_resumed && id_equal(app->basket->order, self->order))
        basket_forget(app->basket);
}

static void hear(App *app, void *state, unsigned request, Answer answer)
{
    Charging *self = state;
    bool is_lost = answer.kind == ANSWER_UNKNOWN;
    if (request != self->request || (!is_lost && verdict_is_accepted(answer.verdict)))
        return;
    self->request = 0;
    if (!is_lost)
        self->refusal = g_strdup(verdict_refusal(answer.verdict, txn_pool(app->txn))->detail);
}

static void close_dialog(App *app G_GNUC_UNUSED, void *self)
{
    g_free(((Charging *)self)->refusal);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER},
     .label = "Enter",
     .name = "Try again",
     .run = retry,
     .unavailable = why_not_retry},
    {.keys = {PRESS_ESCAPE}, .label = "Esc", .name = "Cancel or back", .run = leave},
    {.keys = {0}},
};

static const Screen dialog = {
    .is_dialog = true, .bindings = bindings, .draw = draw, .hear = hear, .close = close_dialog};

bool card_dialog_is_offered(App *app)
{
    return reader_of(app->txn, txn_actor(app->txn)->id);
}

void card_dialog_open(App *app, Id order)
{
    const Checkout *checkout = &app->basket->checkout;
    const void *shares[PAYMENT_MAX_SHARES];
    for (size_t i = 0; i < checkout->share_count; i++)
        shares[i] = &checkout->shares[i];
    CardArgs args = {
        .order = order, .payments = {shares, checkout->share_count}, .buyer = app->basket->buyer};
    Charging self = {.order = order,
                     .request = app_request(app, &card_charge, &args),
                     .took_parts = checkout->share_count};
    app_open(app, &dialog, g_memdup2(&self, sizeof self));
}

static bool has_dialog(const App *app)
{
    for (guint i = 0; i < app->layers->len; i++)
        if (g_array_index(app->layers, Layer, i).screen == &dialog)
            return true;
    return false;
}

/* Offline the clerk may leave one that is open, to sell from the till's own stock. */
static void take_up(App *app)
{
    const Card *card = unseen_cards_first(app);
    if (!card || (card_is_open(card) && !app_is_online(app)))
        return;
    Charging self = {.order = card->order_id, .took_parts = card->payments.count};
    app_open(app, &dialog, g_memdup2(&self, sizeof self));
}

void card_dialog_tick(App *app)
{
    if (!role_in(txn_actor(app->txn)->role, ROLES_SELLERS) || !app->layers->len ||
        guard_front(app).screen != app_top(app).screen)
        return;
    if (!has_dialog(app))
        take_up(app);
    Layer top = app_top(app);
    const Card *card = top.screen == &dialog ? card_of(app, top.self) : NULL;
    const Order *order =
        card && card->sold_at ? txn_get(app->txn, &order_table, card->order_id) : NULL;
    if (!order)
        return;
    app_close(app, top.self, (Press){0});
    if (id_equal(app->basket->order, order->row.id))
        basket_forget(app->basket);
    if (order->state == ORDER_SOLD)
        sold_open(app, ticket_stored_sale(app->txn, order), false, INT_NONE);
    unseen_cards_see(app, card);
}
