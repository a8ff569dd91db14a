#include "ui/till/basket_quote.h"

#include "tickets/hall.h"

static Quote quote_order(App *app, const Order *order)
{
    Quote quote = {.total = order->total, .lines = price_lines_of(app->txn, order)};
    for (size_t i = 0; i < quote.lines.count; i++) {
        const OrderLine *line = quote.lines.items[i];
        quote.tax += money_times(line->charge.tax, line->count);
        quote.fees += money_times(line->charge.fee, line->count);
    }
    return quote;
}

/* Empty when they are not known. All standing places cost the same, so the first stands for each.
 */
static Seats places_of(App *app, const Show *show, const Choice *choice)
{
    const Hall *hall = id_is_none(show->hall) ? NULL : txn_get(app->txn, &hall_table, show->hall);
    const GArray *seats = choice->seats->len ? choice->seats : app->basket->guess;
    size_t count = (size_t)choice->count;
    if (!hall || seats->len + (size_t)choice->standing != count)
        return (Seats){0};
    int32_t *places = POOL_NEW(txn_pool(app->txn), int32_t, count);
    for (size_t i = 0; i < count; i++)
        places[i] = i < seats->len ? g_array_index(seats, int32_t, i) : (int32_t)hall->seat_count;
    return (Seats){places, count};
}

Quote basket_quote_choice(App *app, const Choice *choice)
{
    const Show *show = choice->count ? txn_get(app->txn, &show_table, choice->show) : NULL;
    if (!show)
        return (Quote){0};
    Order order = {.quantity = choice->count, .seats = places_of(app, show, choice)};
    return price_quote(app->txn, show, basket_choice_terms(choice), &order)
               ? quote_order(app, &order)
               : (Quote){.wrong = app->txn->refusal.detail};
}

Quote basket_quote(App *app)
{
    const Basket *basket = app->basket;
    return basket->held && !basket->changed && basket->state != BASKET_HOLDING
               ? quote_order(app, basket->held)
               : basket_quote_choice(app, &basket->asked);
}

const Charge *basket_quote_charge(Quote quote, int64_t place)
{
    for (size_t i = 0; i < quote.lines.count; i++) {
        const OrderLine *line = quote.lines.items[i];
        place -= line->count;
        if (place < 0)
            return &line->charge;
    }
    return NULL;
}

Money basket_quote_seat(App *app, const Show *show, int32_t seat)
{
    return price_try(app->txn, show, (Terms){0},
                     (Order){.quantity = 1, .seats = {&seat, seat >= 0}});
}

void basket_quote_guess(App *app)
{
    Basket *basket = app->basket;
    Wish wish = basket_choice_wish(&basket->asked);
    House house;
    g_array_set_size(basket->guess, 0);
    if (wish.quantity <= 0 || !seatmap_open(app->txn, wish.show, &house) ||
        !house.map->seat_count || id_is_none(house.show->price_list))
        return;
    g_autofree Time *free_at = g_memdup2(house.map->free_at, house.map->seat_count * sizeof(Time));
    for (size_t i = 0; basket->held && i < basket->held->seats.count; i++)
        if ((size_t)basket->held->seats.at[i] < house.map->seat_count)
            free_at[basket->held->seats.at[i]] = 0;
    Seats seats;
    wish.standing = 0;
    if (wish_pick(app->txn, house, &wish, free_at, txn_now(app->txn), &seats))
        g_array_append_vals(basket->guess, seats.at, (guint)seats.count);
}
