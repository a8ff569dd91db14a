#include "ui/basket.h"

#include "model/json.h"
#include "tickets/till.h"
#include "ui/screens.h"

Basket *basket_new(void)
{
    Basket *basket = g_new0(Basket, 1);
    basket->asked.seats = g_array_new(FALSE, FALSE, sizeof(int32_t));
    basket->granted.seats = g_array_new(FALSE, FALSE, sizeof(int32_t));
    basket->dropped = g_array_new(FALSE, FALSE, sizeof(Id));
    return basket;
}

void basket_free(Basket *basket)
{
    g_array_unref(basket->asked.seats);
    g_array_unref(basket->granted.seats);
    g_array_unref(basket->dropped);
    g_free(basket);
}

static Seats seats_of(const Choice *choice)
{
    return (Seats){(const int32_t *)choice->seats->data, choice->seats->len};
}

Seats basket_seats(const Basket *basket)
{
    return seats_of(&basket->asked);
}

/* Where the seat is or would go. */
static guint place_of(const Basket *basket, int32_t seat)
{
    Seats seats = basket_seats(basket);
    guint place = 0;
    while (place < seats.count && seats.at[place] < seat)
        place++;
    return place;
}

bool basket_has(const Basket *basket, int32_t seat)
{
    guint place = place_of(basket, seat);
    return place < basket->asked.seats->len && basket_seats(basket).at[place] == seat;
}

Money basket_total(App *app)
{
    const Show *show = txn_get(app->txn, &show_table, app->basket->asked.show);
    return show ? money_times(show->price, app->basket->asked.count) : 0;
}

const char *basket_why_unpayable(const App *app)
{
    if (!app->basket->asked.count)
        return "The basket is empty.";
    if (!app_is_online(app) && !id_is_none(app->basket->order))
        return "Paying for these needs the server. From the seat map, 1-9 sells this till's own "
               "instead.";
    return NULL;
}

static void choose(Choice *choice, Id show, Seats seats, int64_t count)
{
    g_autoptr(GArray) old = choice->seats;
    *choice = (Choice){show, g_array_new(FALSE, FALSE, sizeof(int32_t)), count};
    g_array_append_vals(choice->seats, seats.at, (guint)seats.count);
}

static void copy(Choice *to, const Choice *from)
{
    choose(to, from->show, seats_of(from), from->count);
}

static Wish wish_of(const Choice *choice)
{
    return (Wish){.show = choice->show,
                  .seats = seats_of(choice),
                  .quantity = choice->seats->len ? INT_NONE : choice->count};
}

static void drop_hold(App *app)
{
    Basket *basket = app->basket;
    if (!id_is_none(basket->order))
        g_array_append_val(basket->dropped, basket->order);
    basket->order = ID_NONE;
    basket_tick(app);
}

static void empty(Basket *basket)
{
    choose(&basket->asked, basket->asked.show, (Seats){0}, 0);
    copy(&basket->granted, &basket->asked);
    basket->order = ID_NONE;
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
        copy(&basket->asked, &basket->granted);
    else
        choose(&basket->asked, basket->asked.show, (Seats){0}, 0);
    basket->changed = !basket->asked.count;
}

static void meet_change(App *app)
{
    Basket *basket = app->basket;
    Wish wish = wish_of(&basket->asked);
    House house;
    Seats seats = {0};
    basket->changed = false;
    if (basket->asked.count && seatmap_open(app->txn, wish.show, &house)) {
        bool keeps_hold = app_is_online(app) && !id_is_none(basket->order) && !wish.seats.count;
        if (keeps_hold || !till_serves(app->txn, house, &wish, app_is_online(app))) {
            basket->request =
                app_request(app, &order_hold, &(HoldArgs){.wish = wish, .replaces = basket->order});
            basket->state = BASKET_HOLDING;
            return;
        }
        if (!till_grant(app->txn, house, &wish, &seats)) {
            go_back(app, app->txn->refusal.detail);
            return;
        }
    }
    choose(&basket->granted, wish.show, seats, basket->asked.count);
    copy(&basket->asked, &basket->granted);
    drop_hold(app);
}

static void advance(App *app)
{
    Basket *basket = app->basket;
    while (basket->state == BASKET_IDLE && basket->changed)
        meet_change(app);
    if (basket->state != BASKET_IDLE || !basket->pay_asked)
        return;
    basket->state = BASKET_PAYING;
    basket->request =
        id_is_none(basket->order)
            ? app_request(
                  app, &order_sell,
                  &(SellArgs){.wish = wish_of(&basket->granted), .paying.tender = TENDER_CASH})
            : app_request(app, &order_pay,
                          &(PayArgs){.order = basket->order, .paying.tender = TENDER_CASH});
}

void basket_toggle(App *app, Id show, int32_t seat)
{
    Basket *basket = app->basket;
    if (basket_has(basket, seat))
        g_array_remove_index(basket->asked.seats, place_of(basket, seat));
    else
        g_array_insert_val(basket->asked.seats, place_of(basket, seat), seat);
    basket->asked.show = show;
    basket->asked.count = basket->asked.seats->len;
    basket->changed = true;
    advance(app);
}

void basket_ask_best(App *app, Id show, int64_t count)
{
    choose(&app->basket->asked, show, (Seats){0}, count);
    app->basket->changed = true;
    advance(app);
}

void basket_pay(App *app, Money given)
{
    app->basket->pay_asked = true;
    app->basket->given = given;
    advance(app);
}

static void hear_hold(App *app, const Sale *sale, const Refusal *refusal)
{
    Basket *basket = app->basket;
    if (sale) {
        choose(&basket->granted, sale->order.show, sale->order.seats, sale->order.quantity);
        basket->order = sale->order.row.id;
        basket->expires_at = sale->order.expires_at;
        if (!basket->changed)
            copy(&basket->asked, &basket->granted);
    } else if (!app_is_online(app) &&
               (!refusal || g_str_equal(refusal->code, reason_offline.code))) {
        basket->changed = true; /* the till's own seats may do */
    } else {
        go_back(app, refusal ? refusal->detail : "The server did not answer.");
    }
}

static void hear_payment(App *app, const Sale *sale, const Refusal *refusal, bool is_queued)
{
    Basket *basket = app->basket;
    if (refusal) {
        basket->pay_asked = false;
        confirm_open(app, "Not sold", refusal->detail, NULL, NULL);
        return;
    }
    empty(basket);
    if (sale)
        sold_open(app, sale, is_queued, basket->given);
    else
        confirm_open(app, "Outcome unknown",
                     "The link went down before the server answered, so this sale may or may not "
                     "have gone through. "
                     "Give out no tickets for it. You can sell from this till's own seats instead; "
                     "the inbox will say how this one ended.",
                     NULL, NULL);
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
        hear_payment(app, sale, refusal, answer.kind == ANSWER_QUEUED);
    else
        hear_hold(app, sale, refusal);
    advance(app);
    return true;
}

void basket_tick(App *app)
{
    Basket *basket = app->basket;
    if (basket->state == BASKET_IDLE && !id_is_none(basket->order) &&
        txn_now(app->txn) >= basket->expires_at) {
        empty(basket);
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
