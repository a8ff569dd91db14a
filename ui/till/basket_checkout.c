/* How a basket ends: paid, reserved, or handed to a tender that pays by itself. */
#include "base/text.h"
#include "site/pause.h"
#include "ui/screens.h"
#include "ui/till/basket_quote.h"
#include "ui/till/basket_step.h"

const char *basket_why_unpayable(App *app)
{
    if (!app->basket->asked.count)
        return "The basket is empty.";
    if (!app_is_online(app) && app->basket->held)
        return "Paying for these needs the server. From the seat map, 1-9 sells this till's own "
               "instead.";
    const char *why = NULL;
    if (app->basket->slip)
        slip_check(app->txn, app->basket->slip, app_is_online(app), &why);
    return why ? why : basket_quote(app).wrong;
}

void basket_set_buyer(Basket *basket, Buyer buyer)
{
    basket->buyer =
        (Buyer){pool_text(basket->texts, buyer.name), pool_text(basket->texts, buyer.contact)};
}

void basket_check_out(App *app, const Checkout *checkout)
{
    Basket *basket = app->basket;
    basket->pay_asked = true;
    basket->checkout = *checkout;
    for (size_t i = 0; i < checkout->share_count; i++)
        basket->checkout.shares[i].reference =
            pool_text(basket->texts, checkout->shares[i].reference);
    basket_advance(app);
}

static void fail(App *app, const char *why)
{
    Basket *basket = app->basket;
    basket->pay_asked = false;
    confirm_open(app, basket->checkout.until ? "Not reserved" : "Not sold",
                 APP_TEXT(app, "%s%s", why,
                          basket->checkout.share_count ? " Give back whatever was paid." : ""),
                 NULL, NULL);
    if (basket->is_resumed || basket->slip)
        basket_forget(basket);
}

/* The amounts are always sent, so that the rules refuse any other total too. */
static void send_payment(App *app)
{
    Basket *basket = app->basket;
    const void *shares[PAYMENT_MAX_SHARES];
    for (size_t i = 0; i < basket->checkout.share_count; i++)
        shares[i] = &basket->checkout.shares[i];
    Paying paying = {.payments = {shares, basket->checkout.share_count}};
    basket->state = BASKET_PAYING;
    if (basket->slip) {
        basket->request =
            app_request(app, &slip_sell, &(SlipSellArgs){basket->slip, paying, basket->buyer});
        return;
    }
    basket->request =
        basket->held
            ? app_request(app, &order_pay, &(PayArgs){basket->order, paying, basket->buyer})
            : app_request(app, &order_sell,
                          &(SellArgs){basket_choice_wish(&basket->granted), paying,
                                      basket_choice_terms(&basket->granted), basket->buyer});
}

void basket_start_checkout(App *app)
{
    Basket *basket = app->basket;
    const Checkout *checkout = &basket->checkout;
    Quote quote = basket_quote(app);
    if (quote.wrong) {
        fail(app, quote.wrong);
    } else if (quote.total != checkout->total) {
        fail(app, APP_TEXT(app, "The total is now %s, and not %s.", app_money(app, quote.total),
                           app_money(app, checkout->total)));
    } else if (!checkout->until && !checkout->hand_over) {
        send_payment(app);
    } else if (!app_sells_open_seats(app)) {
        fail(app,
             app_is_online(app) ? PAUSE_WORDS : "This needs the server, which cannot be reached.");
    } else if (checkout->until || !basket->held) {
        basket_send_hold(app, checkout->until);
    } else {
        basket->pay_asked = false;
        checkout->hand_over(app, basket->order);
    }
}

static void tell_of_reservation(App *app, const Sale *sale)
{
    if (!sale) {
        confirm_open(app, "Outcome unknown",
                     "The link went down before the server answered. When it is back, look for the "
                     "name among the orders before you reserve again.",
                     NULL, NULL);
        return;
    }
    const Order *order = &sale->order;
    app_notice(app, STYLE_GOOD, "Reserved for %s until %s: %d ticket%s, %s to pay.", order->name,
               app_time(app, order->expires_at, "%a %-d %b %H:%M"), (int)order->quantity,
               text_plural(order->quantity), app_money(app, order->total));
}

void basket_hear_checkout(App *app, const Sale *sale, const Refusal *refusal, bool is_queued)
{
    Basket *basket = app->basket;
    if (refusal) {
        fail(app, refusal->detail);
        return;
    }
    basket_forget(basket);
    if (basket->checkout.until)
        tell_of_reservation(app, sale);
    else if (sale)
        sold_open(app, sale, is_queued, basket->checkout.given);
    else
        confirm_open(app, "Outcome unknown",
                     "The link went down before the server answered, so this sale may or may not "
                     "have gone through. "
                     "Give out no tickets for it. You can sell from this till's own seats instead; "
                     "the inbox will say how this one ended.",
                     NULL, NULL);
}

static const char *why_not_resume(App *app, const Order *order)
{
    if (app->basket->asked.count || app->basket->state != BASKET_IDLE)
        return "Finish or empty the basket first.";
    if (!order || order->state != ORDER_HELD || order->expires_at <= txn_now(app->txn))
        return "That order is no longer held.";
    return app_is_online(app) ? NULL : "Paying for a reservation needs the server.";
}

void basket_resume(App *app, Id order)
{
    Basket *basket = app->basket;
    const Order *held = txn_get(app->txn, &order_table, order);
    const char *why = why_not_resume(app, held);
    if (why) {
        app_notice(app, STYLE_WARNING, "%s", why);
        return;
    }
    basket_forget(basket);
    const Show *show = txn_get(app->txn, &show_table, held->show);
    basket->asked.show = held->show;
    basket->asked.hall = show ? show->hall : ID_NONE;
    basket_choice_set_quantity(&basket->asked, held->quantity);
    basket_choice_copy(&basket->granted, &basket->asked);
    basket_keep_hold(basket, held);
    basket->is_resumed = true;
    basket_set_buyer(basket, (Buyer){held->name, held->contact});
    pay_open(app, 'c');
}

void basket_take_slip(App *app, const KioskSlip *slip, const char *text)
{
    Basket *basket = app->basket;
    const Show *show = txn_get(app->txn, &show_table, slip->show);
    const Hall *hall = id_is_none(show->hall) ? NULL : txn_get(app->txn, &hall_table, show->hall);
    basket_forget(basket);
    Choice *choice = &basket->asked;
    basket_choice_reset(choice, slip->show);
    choice->count = slip->quantity;
    /* A slip's standing places come last, as a Choice's do. */
    for (size_t i = 0; i < slip->types.count; i++) {
        guint at = choice->types->len;
        if (hall && slip->seats.at[i] < hall->seat_count) {
            for (at = 0; at < choice->seats->len &&
                         g_array_index(choice->seats, int32_t, at) < slip->seats.at[i];)
                at++;
            g_array_insert_val(choice->seats, at, slip->seats.at[i]);
        } else {
            choice->standing += hall != NULL;
        }
        g_ptr_array_insert(choice->types, (gint)at, (void *)g_intern_string(slip->types.items[i]));
    }
    basket_choice_copy(&basket->granted, choice);
    g_array_set_size(basket->guess, 0);
    basket->slip = pool_text(basket->texts, text);
    pay_open(app, 'c');
}
