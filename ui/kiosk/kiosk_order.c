#include "ui/kiosk/kiosk_order.h"

#include "cards/card.h"
#include "site/terminal.h"
#include "ui/hall/hall_signs.h"
#include "ui/till/show_text.h"

#include <stdlib.h>

bool kiosk_order_is_free(const Show *show)
{
    return !show->price && id_is_none(show->price_list);
}

BuyWay kiosk_order_way(App *app, const Show *show)
{
    Id own = txn_actor(app->txn)->id;
    if (app_is_online(app) && (kiosk_order_is_free(show) || reader_of(app->txn, own)))
        return BUY_HOLDING;
    return terminal_till(app->txn, own) ? BUY_SLIP : BUY_NOT;
}

int64_t kiosk_order_left(App *app, House house)
{
    int64_t own = seatmap_stock(house.map, txn_actor(app->txn)->id);
    return kiosk_order_way(app, house.show) == BUY_SLIP
               ? own
               : own + seatmap_counts(house, txn_now(app->txn)).available;
}

int64_t kiosk_order_count(const Buying *buying)
{
    int64_t count = 0;
    for (size_t i = 0; i < buying->types.count; i++)
        count += buying->counts[i];
    return count;
}

uint8_t *kiosk_order_paint(App *app, House house)
{
    uint8_t *paint = show_paint(app->txn, house.map);
    bool takes_open = kiosk_order_way(app, house.show) != BUY_SLIP;
    for (size_t i = 0; i < house.map->seat_count; i++)
        paint[i] =
            paint[i] == SEAT_OURS || (paint[i] == SEAT_FREE && takes_open) ? SEAT_FREE : SEAT_SOLD;
    show_paint_special(house, paint);
    for (size_t i = 0; i < house.map->seat_count; i++)
        paint[i] = paint[i] == HALL_HOUSE ? SEAT_SOLD : paint[i];
    return paint;
}

Seats kiosk_order_best(App *app, House house, int64_t count)
{
    Seats seats = {0};
    if (!house.hall)
        return seats;
    g_autofree uint8_t *paint = kiosk_order_paint(app, house);
    g_autofree Time *free_at = g_new(Time, house.map->seat_count);
    for (size_t i = 0; i < house.map->seat_count; i++)
        free_at[i] = paint[i] == SEAT_FREE ? 0 : TIME_MAX;
    Wish wish = {.show = house.show->row.id, .quantity = count};
    return wish_pick(app->txn, house, &wish, free_at, txn_now(app->txn), &seats) ? seats
                                                                                 : (Seats){0};
}

Wish kiosk_order_wish(App *app, const Buying *buying)
{
    Wish wish = {.show = buying->show, .hall = buying->hall, .quantity = INT_NONE};
    if (buying->stands) {
        wish.standing = kiosk_order_count(buying);
    } else if (id_is_none(buying->hall)) {
        wish.quantity = kiosk_order_count(buying);
    } else {
        int32_t *seats = pool_copy(txn_pool(app->txn), buying->seats, sizeof buying->seats);
        qsort(seats, buying->seat_count, sizeof *seats, shape_compare_seats);
        wish.seats = (Seats){seats, buying->seat_count};
    }
    return wish;
}

List kiosk_order_types(App *app, const Buying *buying)
{
    List types = {POOL_NEW(txn_pool(app->txn), const void *, KIOSK_MAX_PLACES), 0};
    for (size_t i = 0; i < buying->types.count; i++)
        for (int64_t made = 0; made < buying->counts[i]; made++)
            types.items[types.count++] = buying->types.items[i];
    return types;
}

Money kiosk_order_total(App *app, const Buying *buying)
{
    const Show *show = txn_get(app->txn, &show_table, buying->show);
    const Hall *hall = buying->stands ? txn_get(app->txn, &hall_table, buying->hall) : NULL;
    Order order = {.quantity = kiosk_order_count(buying),
                   .seats = kiosk_order_wish(app, buying).seats};
    int32_t places[KIOSK_MAX_PLACES];
    for (size_t i = 0; hall && i < (size_t)order.quantity; i++) {
        places[i] = (int32_t)hall->seat_count;
        order.seats = (Seats){places, i + 1};
    }
    return show ? price_try(app->txn, show, (Terms){.types = kiosk_order_types(app, buying)}, order)
                : -1;
}

const char *kiosk_order_places(App *app, const Buying *buying, Seats seats)
{
    if (buying->stands)
        return HALL_STANDING;
    return id_is_none(buying->hall) ? "General admission"
                                    : hall_seat_names(app->txn, buying->hall, seats);
}

const char *kiosk_order_type(App *app, const Buying *buying, size_t index)
{
    const char *type = buying->types.items[index];
    char first[8] = "";
    g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(type)), first);
    return APP_TEXT(app, "%s%s", first, *type ? g_utf8_next_char(type) : "");
}
