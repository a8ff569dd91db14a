/* Changing, rescheduling and deleting a show. Tickets name a show by its id, so they stay valid. */
#include "catalogue/catalogue.h"
#include "catalogue/recall.h"
#include "catalogue/reseat.h"
#include "catalogue/schedule.h"
#include "site/horizon.h"
#include "site/site.h"
#include "tickets/order.h"
#include "tickets/production.h"
#include "tickets/show.h"
#include "tickets/wish.h"

#include <inttypes.h>

static const Field change_fields[] = {
    FIELD(Show, title, TEXT, .min = 1, .max = 300),
    FIELD(Show, production, ID, .names_row_of = &production_table),
    FIELD(Show, starts_at, TIME),
    FIELD(Show, price, INT, .max = MONEY_MAX_PRICE),
    FIELD(Show, price_list, ID, .names_row_of = &price_list_table),
    FIELD(Show, hall, ID, .names_row_of = &hall_table),
    FIELD(Show, capacity, INT, .min = 1, .max = SHOW_MAX_CAPACITY),
    FIELD(Show, hold_seconds, INT, .min = 1, .max = DAYS(1) / 1000),
};
static const Shape change_shape = SHAPE(Show, change_fields, .base = &shape_by_id);

/* A production that is no more than a title follows the show's. */
static bool settle_title(Txn *txn, const Show *old, Show *show)
{
    if (!id_equal(show->production, old->production)) {
        const Production *production = txn_need(txn, &production_table, show->production);
        if (production && g_str_equal(show->title, old->title))
            show->title = production->title;
        return production;
    }
    const Production *own = txn_get(txn, &production_table, old->production);
    if (!g_str_equal(show->title, old->title) && own && !own->rating && own->minutes == INT_NONE) {
        Production titled = {.title = show->title, .year = INT_NONE, .minutes = INT_NONE};
        show->production = production_settle(txn, &titled)->row.id;
    }
    return true;
}

static bool check_capacity(Txn *txn, House house, const Show *show)
{
    if (id_is_none(show->hall) != id_is_none(house.show->hall))
        return txn_refuse(txn, &reason_invalid, "A general-admission show cannot move to a hall.");
    if (show->capacity == house.show->capacity)
        return true;
    if (!id_is_none(show->hall))
        return txn_refuse(txn, &reason_invalid, "A seated show has its hall's capacity.");
    SeatCounts counts = seatmap_counts(house, txn_now(txn));
    if (show->capacity < show->sold + counts.held)
        return txn_refuse(txn, &reason_seats_sold, "%" PRId64 " places are sold or held already.",
                          show->sold + counts.held);
    return show->capacity >= show->sold + counts.held + counts.allotted || recall_all(txn, house);
}

/* A reservation's release keeps its distance from the start, but is not brought nearer than an
 * ordinary hold's. */
static void move_reservations(Txn *txn, const Show *show, Time by)
{
    Time soonest = txn_now(txn) + SECONDS(show->hold_seconds);
    List held = txn_list(txn, (Scan){.index = &orders_held_of_show,
                                     .key = show->row.id,
                                     .after = table_place_after(soonest)});
    for (size_t i = 0; i < held.count; i++) {
        Order *order = txn_edit(txn, &order_table, held.items[i]);
        order->expires_at = MAX(order->expires_at + by, soonest);
        if (order->name && order_is_live(txn, held.items[i]))
            txn_put(txn, &order_table, order);
    }
}

static const void *apply(Txn *txn, const Shape *shape, const void *args)
{
    House house;
    if (!seatmap_need(txn, ((const ById *)args)->id, &house))
        return NULL;
    const Show *old = house.show;
    const Show former = *old;
    Show *show = txn_edit(txn, &show_table, old);
    shape_patch(shape, show, args);
    if (old->cancelled_at)
        return txn_refuse(txn, &reason_show_cancelled, "%s is cancelled.",
                          show_name(txn, old->row.id));
    bool is_rescheduled = show->starts_at != old->starts_at;
    if (is_rescheduled && show->starts_at <= txn_now(txn))
        return txn_refuse(txn, &reason_invalid, "\"starts_at\" has passed.");
    if (!check_capacity(txn, house, show) || !settle_title(txn, old, show) ||
        (!id_equal(show->price_list, old->price_list) &&
         !txn_need(txn, &price_list_table, show->price_list)))
        return NULL;

    /* A past show that is put off takes up its hall's present plan. */
    bool may_move = !id_is_none(show->hall) && (is_rescheduled || !id_equal(show->hall, old->hall));
    const Hall *hall = may_move ? hall_need(txn, show->hall) : NULL;
    bool moves = hall && (!id_equal(hall->row.id, old->hall) ||
                          hall->seat_count + hall->standing != old->capacity);
    List alone = {(const void *[]){old}, 1};
    if ((may_move && !hall) || (moves && !reseat_check(txn, alone, hall, false)))
        return NULL;
    show->hall = old->hall;
    txn_put(txn, &show_table, show);
    if (is_rescheduled) {
        move_reservations(txn, &former, show->starts_at - former.starts_at);
        horizon_bring_back(txn, former.starts_at);
    }
    if (moves)
        reseat_shows(txn, alone, hall);
    production_review_shows(txn);
    const Show *changed = txn_get(txn, &show_table, old->row.id);
    if (!changed)
        return NULL;
    schedule_note_change(txn, &former, changed);
    return show_scheduled(txn, changed);
}

static const void *change(Txn *txn, const void *args)
{
    return apply(txn, &change_shape, args);
}

static const char *describe(Txn *txn, const void *given)
{
    const Show *args = given, *show = txn_get(txn, &show_table, args->row.id);
    if (!show || !args->starts_at)
        return pool_printf(txn_pool(txn), "A change to %s", show_name(txn, args->row.id));
    g_autofree char *start = clock_local(args->starts_at, site_zone(txn), "%a %-d %b %H:%M");
    return pool_printf(txn_pool(txn), "A change to %s, to start on %s", show->title, start);
}

const MutationType show_change = {
    .action = {.name = "show.change",
               .method = "PATCH",
               .route = "/shows/{id}",
               .roles = ROLES_MANAGERS,
               .args = &change_shape,
               .result = &scheduled_shape,
               .run = change},
    .describe = describe,
};

static const Field reschedule_fields[] = {FIELD(Show, starts_at, TIME, .required = true)};
static const Shape reschedule_shape = SHAPE(Show, reschedule_fields, .base = &shape_by_id);

static const void *reschedule(Txn *txn, const void *args)
{
    return apply(txn, &reschedule_shape, args);
}

const MutationType show_reschedule = {
    .action = {.name = "show.reschedule",
               .method = "POST",
               .route = "/shows/{id}/reschedule",
               .roles = ROLES_MANAGERS,
               .args = &reschedule_shape,
               .result = &scheduled_shape,
               .run = reschedule},
    .describe = describe,
};

static const void *delete_unsold(Txn *txn, const void *args)
{
    House house;
    if (!seatmap_need(txn, ((const ById *)args)->id, &house))
        return NULL;
    /* `sold` leaves out tickets that clash, which were paid for all the same. */
    Scan sold = {.index = &orders_sold_of_show, .key = house.show->row.id, .limit = 1};
    if (txn_list(txn, sold).count || seatmap_counts(house, txn_now(txn)).held)
        return txn_refuse(
            txn, &reason_seats_sold,
            "%s has seats sold or held. Cancel it to refund everyone, or reschedule it.",
            show_name(txn, house.show->row.id));
    if (house.map->allotments.head)
        return recall_all(txn, house);
    if (!house.show->deleted)
        schedule_vacate(txn, house.show);
    Show *show = txn_edit(txn, &show_table, house.show);
    show->deleted = true;
    show->cancelled_at = show->cancelled_at ? show->cancelled_at : txn_now(txn);
    txn_put(txn, &show_table, show);
    production_review_shows(txn);
    return show;
}

const MutationType show_delete = {
    .action = {.name = "show.delete",
               .method = "DELETE",
               .route = "/shows/{id}",
               .roles = ROLES_MANAGERS,
               .args = &shape_by_id,
               .result = &show_shape,
               .run = delete_unsold},
};
