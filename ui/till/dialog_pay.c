/* Taking payment for the basket, by one tender or in parts. */
#include "ui/screens.h"
#include "ui/till/basket_quote.h"
#include "ui/till/pay_view.h"

#include <string.h>

static bool is_repriced(App *app, const Pay *self)
{
    return basket_quote(app).total != self->checkout.total;
}

static void start(App *app, Pay *self, const TenderKind *kind)
{
    *self = (Pay){.kind = kind,
                  .checkout = {.total = basket_quote(app).total, .given = INT_NONE},
                  .setbacks = app->basket->setbacks};
}

static const char *why_not_at_all(App *app, const Pay *self)
{
    Money amount;
    if (app->basket->setbacks != self->setbacks)
        return "The basket is not what it was. Esc goes back to it.";
    if (!pay_view_amount(app, self, &amount))
        return APP_TEXT(app, "That is not an amount; type it like %s.",
                        money_plain(pay_view_due(self), app->site->currency).text);
    if (self->kind->hand_over && amount != pay_view_due(self))
        return APP_TEXT(app, "%s takes all that is left, so take the other parts first.",
                        self->kind->name);
    return basket_why_unpayable(app);
}

static const char *why_not_sell(App *app, void *state)
{
    const Pay *self = state;
    const char *why = why_not_at_all(app, self);
    Money amount;
    if (why || is_repriced(app, self))
        return why;
    pay_view_amount(app, self, &amount);
    if (amount < pay_view_due(self))
        return "That is less than the total. To pay the rest another way, press s.";
    return amount > pay_view_due(self) && !self->kind->gives_change ? "That is more than is due."
                                                                    : NULL;
}

static const char *why_not_split(App *app, void *state)
{
    const Pay *self = state;
    const char *why = why_not_at_all(app, self);
    Money amount;
    if (why)
        return why;
    if (is_repriced(app, self))
        return "The total has changed. Enter starts again with it.";
    pay_view_amount(app, self, &amount);
    if (!amount || amount >= pay_view_due(self))
        return "First type the part that is paid this way, which is less than what is due.";
    return self->checkout.share_count + 1 < PAYMENT_MAX_SHARES ? NULL
                                                               : "This must be the last part.";
}

static void add_share(Pay *self, Money amount)
{
    const char *slip = self->slips[self->checkout.share_count];
    self->checkout.shares[self->checkout.share_count++] =
        (Share){self->kind->tender, amount, self->kind->has_slip && *slip ? slip : NULL};
}

static void sell(App *app, void *state, Press press)
{
    Pay *self = state;
    if (is_repriced(app, self)) {
        start(app, self, self->kind);
        return;
    }
    Money due = pay_view_due(self), amount;
    pay_view_amount(app, self, &amount);
    if (due && self->kind->hand_over)
        self->checkout.hand_over = self->kind->hand_over;
    else if (due)
        add_share(self, due);
    if (self->kind->gives_change)
        self->checkout.given = self->checkout.total + amount - due;
    app_close(app, self, press);
    basket_check_out(app, &self->checkout);
}

static void split(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Pay *self = state;
    Money amount;
    pay_view_amount(app, self, &amount);
    add_share(self, amount);
    line_set(&self->amount, NULL);
    self->kind = tenders_find(app, self->kind->gives_change ? 'm' : 'c');
}

static void back(App *app, void *state, Press press)
{
    Pay *self = state;
    if (!self->checkout.share_count) {
        app_close(app, self, press);
        if (app->basket->is_resumed || app->basket->slip)
            basket_forget(app->basket);
        return;
    }
    self->slips[self->checkout.share_count][0] = '\0';
    const Share *share = &self->checkout.shares[--self->checkout.share_count];
    self->slips[self->checkout.share_count][0] = '\0';
    app_notice(app, STYLE_WARNING, "That part is taken off: give back %s by %s.",
               app_money(app, share->amount), tender_names[share->tender]);
}

static const char *take_slip(App *app G_GNUC_UNUSED, void *state, const char *text)
{
    Pay *self = state;
    if (strlen(text) >= PAY_SLIP_SIZE)
        return "That is too long for a slip's number.";
    if (payment_may_be_card_number(text))
        return "That could be a card's number, which Usher must not keep.";
    g_strlcpy(self->slips[self->checkout.share_count], text, PAY_SLIP_SIZE);
    return NULL;
}

static void ask_slip(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Pay *self = state;
    prompt_open(app, (Prompt){"Card slip", "The slip's number or approval code, never the card's:",
                              false, take_slip, self, self->slips[self->checkout.share_count]});
}

static const char *without_slip(App *app G_GNUC_UNUSED, void *self)
{
    return ((Pay *)self)->kind->has_slip ? NULL : "Only the card machine has a slip.";
}

static void ask_buyer(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    buyer_open(app);
}

static bool type(App *app, void *state, Press press)
{
    Pay *self = state;
    const TenderKind *kind = press.key < PRESS_UP ? tenders_find(app, press.key) : NULL;
    self->kind = kind ? kind : self->kind;
    return kind || line_type(&self->amount, press, G_CSET_DIGITS ".,");
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER},
     .label = "Enter",
     .name = "Sell",
     .run = sell,
     .unavailable = why_not_sell},
    {.keys = {'s'}, .label = "s", .name = "Split", .run = split, .unavailable = why_not_split},
    {.keys = {'b'}, .label = "b", .name = "Buyer", .run = ask_buyer},
    {.keys = {'n'}, .label = "n", .name = "Slip", .run = ask_slip, .unavailable = without_slip},
    {.keys = {PRESS_ESCAPE}, .label = "Esc", .name = "Back", .run = back},
    {.keys = {0}},
};

static const Screen dialog = {
    .is_dialog = true, .bindings = bindings, .draw = pay_view_draw, .type = type};

void pay_open(App *app, gunichar key)
{
    const TenderKind *kind = tenders_find(app, key);
    Pay *self = g_new(Pay, 1);
    start(app, self, kind ? kind : tenders_find(app, 'c'));
    app_open(app, &dialog, self);
}
