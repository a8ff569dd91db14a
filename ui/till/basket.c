#include "ui/till/basket.h"

#include "model/json.h"
#include "tickets/till.h"
#include "ui/till/basket_quote.h"
#include "ui/till/basket_step.h"

Basket *basket_new(void)
{
    Basket *basket = g_new0(Basket, 1);
    basket->guess = g_array_new(FALSE, FALSE, sizeof(int32_t));
    basket->dropped = g_array_new(FALSE, FALSE, sizeof(Id));
    basket_forget(basket);
    return basket;
}

void basket_free(Basket *basket)
{
    basket_choice_clear(&basket->asked);
    basket_choice_clear(&basket->sent);
    basket_choice_clear(&basket->granted);
    g_array_unref(basket->guess);
    g_array_unref(basket->dropped);
    g_clear_pointer(&basket->pool, pool_free);
    pool_free(basket->texts);
    g_free(basket);
}

Seats basket_seats(const Basket *basket)
{
    return basket_choice_seats(&basket->asked);
}

bool basket_has(const Basket *basket, int32_t seat)
{
    return basket_choice_has(&basket->asked, seat);
}

void basket_keep_hold(Basket *basket, const Order *order)
{
    g_clear_pointer(&basket->pool, pool_free);
    basket->pool = order ? pool_new() : NULL;
    basket->held = order ? shape_copy(&order_shape, order, basket->pool) : NULL;
    basket->order = order ? order->row.id : ID_NONE;
    basket->is_resumed = false;
}

static void drop_hold(App *app)
{
    Basket *basket = app->basket;
    if (basket->held && !basket->is_resumed)
        g_array_append_val(basket->dropped, basket->order);
    basket_keep_hold(basket, NULL);
    basket_tick(app);
}

void basket_forget(Basket *basket)
{
    basket_choice_reset(&basket->asked, basket->asked.show);
    basket_choice_copy(&basket->granted, &basket->asked);
    basket_keep_hold(basket, NULL);
    g_clear_pointer(&basket->texts, pool_free);
    basket->texts = pool_new();
    basket->buyer = (Buyer){0};
    basket->slip = NULL;
    basket->pay_asked = basket->changed = false;
}

static void go_back(App *app, const char *why)
{
    Basket *basket = app->basket;
    app_notice(app, STYLE_BAD, "%s%s", basket->pay_asked ? "Not sold. " : "", why);
    basket->pay_asked = false;
    basket->setbacks++;
    /* An emptied basket stays empty, and one for another show does not come back. */
    if (basket->asked.count && id_equal(basket->asked.show, basket->granted.show))
        basket_choice_copy(&basket->asked, &basket->granted);
    else
        basket_choice_reset(&basket->asked, basket->asked.show);
    basket->changed = !basket->asked.count;
}

void basket_send_hold(App *app, Time until)
{
    Basket *basket = app->basket;
    basket_choice_copy(&basket->sent, &basket->asked);
    basket->request = app_request(app, &order_hold,
                                  &(HoldArgs){.wish = basket_choice_wish(&basket->sent),
                                              .replaces = basket->order,
                                              .terms = basket_choice_terms(&basket->sent),
                                              .buyer = until ? basket->buyer : (Buyer){0},
                                              .until = until});
    basket->state = until ? BASKET_PAYING : BASKET_HOLDING;
}

static void meet_change(App *app)
{
    Basket *basket = app->basket;
    Wish wish = basket_choice_wish(&basket->asked);
    House house;
    Seats seats = {0};
    basket->changed = false;
    if (basket->asked.count && seatmap_open(app->txn, wish.show, &house)) {
        bool keeps_hold = app_sells_open_seats(app) && basket->held && !wish.seats.count;
        if (keeps_hold || !till_serves(app->txn, house, &wish, app_sells_open_seats(app))) {
            basket_send_hold(app, 0);
            return;
        }
        if (!wish_check(app->txn, house, &wish) || !till_grant(app->txn, house, &wish, &seats)) {
            go_back(app, app->txn->refusal.detail);
            return;
        }
    }
    basket_choice_settle(&basket->asked, seats);
    basket_choice_copy(&basket->granted, &basket->asked);
    drop_hold(app);
}

void basket_advance(App *app)
{
    Basket *basket = app->basket;
    while (basket->state == BASKET_IDLE && basket->changed)
        meet_change(app);
    if (basket->state == BASKET_IDLE && basket->pay_asked)
        basket_start_checkout(app);
}

static void note_change(App *app, Id show)
{
    const Show *row = txn_get(app->txn, &show_table, show);
    app->basket->asked.show = show;
    if (row && id_is_none(app->basket->asked.hall))
        app->basket->asked.hall = row->hall;
    app->basket->changed = true;
    basket_advance(app);
    basket_quote_guess(app);
}

void basket_toggle(App *app, Id show, int32_t seat)
{
    basket_choice_toggle(&app->basket->asked, seat);
    note_change(app, show);
}

void basket_ask_best(App *app, Id show, int64_t count)
{
    if (count) {
        basket_choice_set_quantity(&app->basket->asked, count);
    } else {
        basket_choice_reset(&app->basket->asked, show);
        app->basket->buyer = (Buyer){0};
    }
    note_change(app, show);
}

void basket_ask_standing(App *app, Id show, int64_t count)
{
    basket_choice_set_standing(&app->basket->asked, count);
    note_change(app, show);
}

void basket_ask(App *app, const Choice *choice)
{
    basket_choice_copy(&app->basket->asked, choice);
    note_change(app, choice->show);
}

static void hear_hold(App *app, const Sale *sale, const Refusal *refusal)
{
    Basket *basket = app->basket;
    if (sale) {
        basket_choice_copy(&basket->granted, &basket->sent);
        basket_choice_settle(&basket->granted, sale->order.seats);
        basket_keep_hold(basket, &sale->order);
        if (!basket->changed)
            basket_choice_copy(&basket->asked, &basket->granted);
    } else if (!app_sells_open_seats(app) &&
               (!refusal || g_str_equal(refusal->code, reason_offline.code))) {
        basket->changed = true; /* the till's own seats may do */
    } else {
        go_back(app, refusal ? refusal->detail : "The server did not answer.");
    }
}

bool basket_hear(App *app, unsigned request, Answer answer)
{
    Basket *basket = app->basket;
    if (basket->state == BASKET_IDLE || request != basket->request)
        return false;
    Pool *pool = txn_pool(app->txn);
    bool known = answer.kind != ANSWER_UNKNOWN,
         accepted = known && verdict_is_accepted(answer.verdict);
    const Sale *sale =
        accepted ? json_read_text(&sale_shape, answer.verdict.body, JSON_LENIENT, pool, NULL)
                 : NULL;
    const Refusal *refusal = known && !accepted ? verdict_refusal(answer.verdict, pool) : NULL;
    bool was_paying = basket->state == BASKET_PAYING;
    basket->state = BASKET_IDLE;
    if (was_paying)
        basket_hear_checkout(app, sale, refusal, answer.kind == ANSWER_QUEUED);
    else
        hear_hold(app, sale, refusal);
    basket_advance(app);
    return true;
}

/* Its seats are indexes, which mean nothing in another plan. */
static void empty_if_replanned(App *app)
{
    Basket *basket = app->basket;
    const Choice *asked = &basket->asked;
    const Show *show = id_is_none(asked->hall) ? NULL : txn_get(app->txn, &show_table, asked->show);
    if (!show || id_equal(show->hall, asked->hall) || basket->pay_asked)
        return;
    if (asked->count)
        app_notice(app, STYLE_WARNING, "The show has a new seat plan. Choose again.");
    basket->setbacks++;
    basket_ask_best(app, show->row.id, 0);
}

void basket_tick(App *app)
{
    empty_if_replanned(app);
    Basket *basket = app->basket;
    if (basket->state == BASKET_IDLE && basket->held &&
        txn_now(app->txn) >= basket->held->expires_at) {
        basket_forget(basket);
        basket->setbacks++;
        app_notice(app, STYLE_WARNING, "The hold ran out, and its seats are on sale again.");
    }
    for (guint i = basket->dropped->len; i > 0; i--) {
        Id id = g_array_index(basket->dropped, Id, i - 1);
        const Order *order = txn_get(app->txn, &order_table, id);
        if (order && order->state == ORDER_HELD)
            app_request(app, &order_release, &(ById){id});
        if (order)
            g_array_remove_index_fast(basket->dropped, i - 1);
    }
}
